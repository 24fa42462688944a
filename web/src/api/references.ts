/** Which definitions name which, as the service's pack reader finds it. */

import { useQuery } from "@tanstack/react-query";

import { api, unwrap, type Schemas } from "./client";
import { fromPointer, toPointer } from "./json";
import type { Kind } from "./kinds";
import type { Address } from "./library";

export type Reference = Schemas["Reference"];

export const pointerTo = ({ kind, id }: Address) => toPointer([kind, id]);

/** The definition that a pointer into the library leads to, or leads into. */
export function addressOf(pointer: string): Address {
  const [kind, id] = fromPointer(pointer);
  return { kind: kind as Kind, id: id! };
}

export async function fetchReferences(body: Schemas["ReferencesRequest"]): Promise<Reference[]> {
  return (await unwrap(api.POST("/v1/references", { body }))).references;
}

export function groupBy(references: Reference[], keyOf: (reference: Reference) => string) {
  const groups = new Map<string, Reference[]>();
  for (const each of references)
    if (!groups.get(keyOf(each))?.push(each)) groups.set(keyOf(each), [each]);
  return groups;
}

/** The definitions that hold the references, each once, and without `used` itself. */
export function holdersOf(references: Reference[], used: Address): Address[] {
  const holders = new Set(references.map(({ pointer }) => pointerTo(addressOf(pointer))));
  holders.delete(pointerTo(used));
  return [...holders].map(addressOf);
}

/** The other definitions that name one, kept up to date. */
export function useUsers(used: Address) {
  return useQuery({
    queryKey: ["library", "users", used.kind, used.id],
    queryFn: async () => holdersOf(await fetchReferences({ to: pointerTo(used) }), used),
  });
}

/** A definition and all that lead to it, nearest first. `choose` says which of a definition's users
 * count, and in what order. */
export function leadingTo(
  references: Reference[],
  start: Address,
  choose: (users: Address[]) => Address[],
): Address[] {
  const byTarget = groupBy(references, ({ to }) => to);
  const reached = new Set([pointerTo(start)]);
  for (const used of reached)
    for (const user of choose(holdersOf(byTarget.get(used) ?? [], start)))
      reached.add(pointerTo(user));
  return [...reached].map(addressOf);
}
