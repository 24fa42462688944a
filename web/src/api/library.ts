/** The library's routes. */

import { queryOptions, useQuery } from "@tanstack/react-query";

import { api, everyPage, unwrap, unwrapExactly, type Schemas } from "./client";
import { getAt, objectOf, type JsonObject } from "./json";
import type { Kind } from "./kinds";
import { ApiError } from "./problem";
import { queries, refreshQueries } from "./queries";

export interface Address {
  kind: Kind;
  id: string;
}

export interface Stored {
  revision: number;
  value: JsonObject;
}

const ROUTE = "/v1/{kind}/{id}";
const FIRST_SCENARIO = "duel";

const refresh = () => refreshQueries("library");

export const fetchLibrary = () => unwrapExactly(api.GET("/v1/export", { parseAs: "text" }));

/** Every definition, as one pack. */
export function useLibrary() {
  return useQuery({
    queryKey: ["library", "export"],
    queryFn: fetchLibrary,
  });
}

export const definitionsOf = (library: JsonObject, kind: string) =>
  objectOf(getAt(library, [kind]));

export const idsOf = (library: JsonObject, kind: string) =>
  Object.keys(definitionsOf(library, kind));

function entriesOf(kind: Kind) {
  return queryOptions({
    queryKey: ["library", "entries", kind],
    queryFn: () =>
      everyPage((query) => unwrap(api.GET("/v1/{kind}", { params: { path: { kind }, query } }))),
  });
}

/** The library's entries of one kind, kept up to date. */
export const useDefinitions = (kind: Kind) => useQuery(entriesOf(kind));

/** Sorts the scenario that a newcomer should see to the front. */
export const starterFirst = (a: { id: string }, b: { id: string }) =>
  Number(b.id === FIRST_SCENARIO) - Number(a.id === FIRST_SCENARIO);

export const useScenarios = () =>
  useQuery({ ...entriesOf("scenarios"), select: (all) => all.toSorted(starterFirst) });

/** Gives null if the library has no such definition. */
export async function fetchStored(
  { kind, id }: Address,
  revision?: number,
): Promise<Stored | null> {
  const call = api.GET(ROUTE, {
    params: { path: { kind, id }, query: { revision } },
    parseAs: "text",
  });
  const { response } = await call;
  if (response.status === 404) return null;
  const value = await unwrapExactly(call);
  return { value, revision: Number(/\d+/.exec(response.headers.get("ETag") ?? "")?.[0]) };
}

function storedAt(address: Address) {
  return queryOptions({
    queryKey: ["library", "stored", address.kind, address.id],
    queryFn: () => fetchStored(address),
    gcTime: 0,
  });
}

export const useStored = (address: Address) => useQuery(storedAt(address));

/** Caches what the library now holds, and cancels any older request for it. */
export async function learnStored(address: Address, stored: Stored | null): Promise<void> {
  const { queryKey } = storedAt(address);
  await queries.cancelQueries({ queryKey });
  queries.setQueryData(queryKey, stored);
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

/** Fails with 412 unless the library holds `revision`. Null stands for no definition. */
export async function save({ kind, id }: Address, body: JsonObject, revision: number | null) {
  const headers = revision === null ? { "If-None-Match": "*" } : unchangedSince(revision);
  const saved = await unwrap(api.PUT(ROUTE, { params: { path: { kind, id } }, headers, body }));
  await learnStored({ kind, id }, { revision: saved.revision, value: body });
  void refresh();
  return saved;
}

export async function remove({ kind, id }: Address, revision: number): Promise<void> {
  await unwrap(
    api.DELETE(ROUTE, { params: { path: { kind, id } }, headers: unchangedSince(revision) }),
  );
  void refresh();
}

export interface Change extends Address {
  /** The revision that the library must hold now, or null for a new definition. */
  revision: number | null;
  /** Null removes the definition. */
  definition: JsonObject | null;
}

/** Makes every change or none, and gives the new revisions. */
export async function applyChanges(changes: Change[]) {
  const { definitions } = await unwrap(api.POST("/v1/changes", { body: { changes } }));
  void refresh();
  return definitions;
}

/** Gives the errors and warnings that saving would give, and stores nothing. */
export async function check({ kind, id }: Address, body: JsonObject) {
  try {
    const params = { path: { kind, id }, query: { store: false } };
    return { errors: [], warnings: (await unwrap(api.PUT(ROUTE, { params, body }))).warnings };
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.errors)) throw error;
    return { errors: error.problem.errors, warnings: [] };
  }
}

export function useModelList() {
  return useQuery({
    queryKey: ["models"],
    queryFn: () => everyPage((query) => unwrap(api.GET("/v1/models", { params: { query } }))),
  });
}

export interface ImportOptions {
  fps?: number | undefined;
  startup?: "before-active" | "first-active";
  column?: string[];
  encoding?: string;
  root?: string | undefined;
  scale?: number | undefined;
  bone?: string[];
}

/** A browser refuses to read a file that has changed on disk since it was chosen. */
export class StaleFile extends Error {
  constructor({ name }: File) {
    super(`${name} has changed or moved since it was chosen. Choose it again.`);
  }
}

/** A file is read first, because a request with an unreadable file looks like a network fault. */
const read = (file: File) =>
  file.arrayBuffer().catch(() => {
    throw new StaleFile(file);
  });

async function bytesOf(file: File) {
  const bytes = await read(file);
  return {
    body: "",
    bodySerializer: () => bytes,
    headers: { "Content-Type": "application/octet-stream" },
  };
}

async function formOf(file: File, meta: File) {
  const form = new FormData();
  form.set("file", new Blob([await read(file)]));
  form.set("meta", new Blob([await read(meta)]));
  return { body: "", bodySerializer: () => form };
}

/** A file to import. An FBX file may have its Unity `.meta`. */
export interface Upload {
  file: File;
  meta?: File | undefined;
}

/** The service reads the file, as `spar import` would. */
export async function importFile({ file, meta }: Upload, options: ImportOptions, store: boolean) {
  return unwrapExactly<Schemas["Imported"]>(
    api.POST("/v1/import", {
      parseAs: "text",
      params: { query: { name: file.name, ...options, store } },
      ...(await (meta ? formOf(file, meta) : bytesOf(file))),
    }),
  );
}

export async function saveModel(file: File) {
  return unwrap(
    api.PUT("/v1/models/{name}", {
      params: { path: { name: file.name } },
      ...(await bytesOf(file)),
    }),
  );
}
