/** The library's routes. */

import { useQuery } from "@tanstack/react-query";

import { api, everyPage, unwrap } from "../api/client";
import type { Kind } from "../api/kinds";
import { ApiError } from "../api/problem";
import { refreshQueries } from "../api/queries";
import { getAt, objectOf, type JsonObject } from "../editor/model/json";

export interface Address {
  kind: Kind;
  id: string;
}

export interface Stored {
  revision: number;
  value: JsonObject;
}

const ROUTE = "/v1/{kind}/{id}";

const refresh = () => refreshQueries("library");

export const fetchLibrary = () => unwrap(api.GET("/v1/export")) as Promise<JsonObject>;

/** Every definition, as one pack. */
export function useLibrary() {
  return useQuery({ queryKey: ["library", "export"], queryFn: fetchLibrary });
}

export const definitionsOf = (library: JsonObject, kind: string) =>
  objectOf(getAt(library, [kind]));

export const idsOf = (library: JsonObject, kind: string) =>
  Object.keys(definitionsOf(library, kind));

/** Null where there is none. */
export async function fetchStored(
  { kind, id }: Address,
  revision?: number,
): Promise<Stored | null> {
  const call = api.GET(ROUTE, { params: { path: { kind, id }, query: { revision } } });
  const { response } = await call;
  if (response.status === 404) return null;
  const value = (await unwrap(call)) as JsonObject;
  return { value, revision: Number(/\d+/.exec(response.headers.get("ETag") ?? "")?.[0]) };
}

export function useStored(address: Address) {
  return useQuery({
    queryKey: ["library", "stored", address.kind, address.id],
    queryFn: () => fetchStored(address),
    gcTime: 0,
  });
}

export function useRevisions({ kind, id }: Address) {
  return useQuery({
    queryKey: ["library", "revisions", kind, id],
    queryFn: () =>
      everyPage((query) =>
        unwrap(api.GET("/v1/{kind}/{id}/revisions", { params: { path: { kind, id }, query } })),
      ),
  });
}

const unchangedSince = (revision: number) => ({ "If-Match": `"${revision}"` });

/** Fails with 412 unless the library holds `revision`, or with null holds nothing. */
export async function save({ kind, id }: Address, body: JsonObject, revision: number | null) {
  const headers = revision === null ? { "If-None-Match": "*" } : unchangedSince(revision);
  const saved = await unwrap(api.PUT(ROUTE, { params: { path: { kind, id } }, headers, body }));
  void refresh();
  return saved;
}

export async function remove({ kind, id }: Address, revision: number): Promise<void> {
  await unwrap(
    api.DELETE(ROUTE, { params: { path: { kind, id } }, headers: unchangedSince(revision) }),
  );
  void refresh();
}

/** What saving would say, with nothing stored. */
export async function check({ kind, id }: Address, body: JsonObject) {
  try {
    const params = { path: { kind, id }, query: { store: false } };
    return { errors: [], warnings: (await unwrap(api.PUT(ROUTE, { params, body }))).warnings };
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === 0) throw error;
    return {
      errors: error.problem.errors ?? [{ pointer: "", detail: error.message }],
      warnings: [],
    };
  }
}

export function useModelList() {
  return useQuery({
    queryKey: ["models"],
    queryFn: () => everyPage((query) => unwrap(api.GET("/v1/models", { params: { query } }))),
  });
}
