import type { JsonObject } from "../../api/json";
import { applyChanges, fetchStored, type Address, type Stored } from "../../api/library";
import { ApiError } from "../../api/problem";
import { Draft } from "../model/Draft";
import { planRenaming, renamerOf } from "./renaming";

async function storedOf(address: Address) {
  const stored = await fetchStored(address);
  return stored ? [{ ...address, ...stored }] : [];
}

/** Renames a definition and every reference to it in one write, and then in every unsaved draft.
 * Gives how many others changed. */
export async function rename(draft: Draft, id: string): Promise<number> {
  const { address, base, history } = draft;
  if (history.present.unreadable !== undefined)
    throw new Error("The JSON cannot be read. Mend it, or undo.");
  if (!base || !draft.isBasedOn(await fetchStored(address)))
    throw new Error("Someone else has changed it. Settle that first.");

  const renamed = { ...address, id };
  const renaming = await planRenaming(address, base.value);
  const users = (await Promise.all(renaming.users.map(storedOf))).flat();
  const withNewId = await renamerOf(renaming, id, [
    ...users.map(({ kind, value }) => [kind, value] as const),
    [address.kind, base.value],
    ...Draft.allVersions(),
  ]);
  const value = withNewId(address.kind, base.value);
  const changes = [
    { ...renamed, revision: null, definition: value },
    { ...address, revision: base.revision, definition: null },
    ...users.map(({ value, ...user }) => ({ ...user, definition: withNewId(user.kind, value) })),
  ];
  const written = await applyChanges(changes).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 412)) throw error;
    const { kind, id: changed } = error.problem;
    // The dialog says that the new id is taken.
    if (kind === renamed.kind && changed === id) throw error;
    throw new Error(`Someone has just changed ${changed}, so nothing was renamed. Try again.`);
  });

  const unsaved = draft.dirty ? withNewId(address.kind, draft.value) : undefined;
  Draft.forget(address);
  Draft.rewriteAll(({ kind, id }) => {
    const rewrite = (old: JsonObject) => withNewId(kind, old);
    const at = changes.findIndex((change) => change.kind === kind && change.id === id);
    // A draft that was out of date before stays so.
    const revisionAfter = ({ revision }: Stored) =>
      changes[at]?.revision === revision ? written[at]!.revision : revision;
    return {
      value: rewrite,
      base: (old) => ({ value: rewrite(old.value), revision: revisionAfter(old) }),
    };
  });

  const stored = { value, revision: written[0]!.revision };
  const moved = Draft.of(renamed, stored);
  // This tab may still know an earlier definition that had the new id.
  moved?.follow(stored);
  if (unsaved) moved?.edit(unsaved);
  return users.length;
}
