import type { JsonObject } from "../../api/json";
import {
  applyChanges,
  fetchLibrary,
  fetchStored,
  type Address,
  type Change,
} from "../../api/library";
import { ApiError } from "../../api/problem";
import type { Format } from "../form/format";
import { Draft } from "../model/Draft";
import { usersOf, withRenamed } from "./references";

/** The same definitions with the new id in them, each against the revision that was read. */
async function changesOfUsers(format: Format, from: Address, to: string): Promise<Change[]> {
  const changeOf = async (user: Address): Promise<Change[]> => {
    const old = await fetchStored(user);
    if (!old) return [];
    const definition = withRenamed(format, user.kind, old.value, from, to);
    return [{ ...user, revision: old.revision, definition }];
  };
  const users = usersOf(format, await fetchLibrary(), from);
  return (await Promise.all(users.map(changeOf))).flat();
}

/** Renames a definition and every reference to it in one write, and takes its unsaved edits along.
 * Gives how many others changed. */
export async function rename(format: Format, draft: Draft, id: string): Promise<number> {
  const { address, base, history } = draft;
  if (history.present.unreadable !== undefined)
    throw new Error("The JSON cannot be read. Mend it, or undo.");
  if (!base || !draft.isBasedOn(await fetchStored(address)))
    throw new Error("Someone else has changed it. Settle that first.");

  const renamed = { ...address, id };
  const own = (value: JsonObject) => withRenamed(format, address.kind, value, address, id);
  const value = own(base.value);
  const users = await changesOfUsers(format, address, id);
  const [created] = await applyChanges([
    { ...renamed, revision: null, definition: value },
    { ...address, revision: base.revision, definition: null },
    ...users,
  ]).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 412)) throw error;
    const { kind, id: changed } = error.problem;
    // The dialog says that the new id is taken.
    if (kind === renamed.kind && changed === id) throw error;
    throw new Error(`Someone has just changed ${changed}, so nothing was renamed. Try again.`);
  });

  const stored = { value, revision: created!.revision };
  const moved = Draft.of(renamed, stored);
  // This tab may still know an earlier definition that had the new id.
  moved?.follow(stored);
  if (draft.dirty) moved?.edit(own(draft.value));
  Draft.forget(address);
  return users.length;
}
