import type { JsonObject } from "../../api/json";
import {
  applyChanges,
  fetchLibrary,
  fetchStored,
  type Address,
  type Change,
  type Stored,
} from "../../api/library";
import { ApiError } from "../../api/problem";
import type { Format } from "../form/format";
import { Draft } from "../model/Draft";
import { changedBy, renamingOf, withRenamed, type Renaming } from "./references";

/** The same definitions with the new id in them, each against the revision that was read. */
async function changesOfUsers(
  format: Format,
  library: JsonObject,
  renaming: Renaming,
): Promise<Change[]> {
  const changeOf = async (user: Address): Promise<Change[]> => {
    const old = await fetchStored(user);
    if (!old) return [];
    const definition = withRenamed(format, user.kind, old.value, renaming);
    return [{ ...user, revision: old.revision, definition }];
  };
  const users = changedBy(format, library, renaming);
  return (await Promise.all(users.map(changeOf))).flat();
}

/** Renames a definition and every reference to it in one write, and then in every unsaved draft.
 * Gives how many others changed. */
export async function rename(format: Format, draft: Draft, id: string): Promise<number> {
  const { address, base, history } = draft;
  if (history.present.unreadable !== undefined)
    throw new Error("The JSON cannot be read. Mend it, or undo.");
  if (!base || !draft.isBasedOn(await fetchStored(address)))
    throw new Error("Someone else has changed it. Settle that first.");

  const renamed = { ...address, id };
  const library = await fetchLibrary();
  const renaming = renamingOf(format, library, address, id);
  const own = (value: JsonObject) => withRenamed(format, address.kind, value, renaming);
  const value = own(base.value);
  const users = await changesOfUsers(format, library, renaming);
  const changes = [
    { ...renamed, revision: null, definition: value },
    { ...address, revision: base.revision, definition: null },
    ...users,
  ];
  const written = await applyChanges(changes).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 412)) throw error;
    const { kind, id: changed } = error.problem;
    // The dialog says that the new id is taken.
    if (kind === renamed.kind && changed === id) throw error;
    throw new Error(`Someone has just changed ${changed}, so nothing was renamed. Try again.`);
  });

  const unsaved = draft.dirty ? own(draft.value) : undefined;
  Draft.forget(address);
  Draft.rewriteAll(({ kind, id }) => {
    const rewrite = (old: JsonObject) => withRenamed(format, kind, old, renaming);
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
