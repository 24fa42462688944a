/** Unsaved work, as the browser keeps it. Every later release reads this form. */
import { parseJsonOrNull } from "../api/exact";
import { getAt, isObject, numberOf, textOf, type JsonObject } from "../api/json";
import type { Address, Stored } from "../api/library";
import { keysAfter, recall, remember } from "../ui/storage";

export interface Edit {
  value: JsonObject;
  /** The JSON view's text while it is not valid JSON. `value` is then the last valid version. */
  unreadable?: string | undefined;
}

export interface Unsaved {
  /** What the edits started from; null where the library does not hold it. */
  base: Stored | null;
  edit: Edit;
  /** The last change was the renaming of a definition that this one names, and not an edit. */
  followedRename?: boolean | undefined;
}

export const unsavedKey = ({ kind, id }: { kind: string; id: string }) => `draft.${kind}/${id}`;

/** Keeps the work, or with null forgets it. Gives false if the browser has no room. */
export function keepUnsaved(address: Address, work: Unsaved | null): boolean {
  const kept = work && {
    definition: work.edit.value,
    text: work.edit.unreadable,
    base: work.base && { revision: work.base.revision, definition: work.base.value },
    followed_rename: work.followedRename,
  };
  return remember(unsavedKey(address), kept && JSON.stringify(kept));
}

export function unsavedOf(address: Address): Unsaved | null {
  const kept = parseJsonOrNull(recall(unsavedKey(address)) ?? "null");
  if (!isObject(kept) || !isObject(kept.definition)) return null;
  const [revision, value] = [
    numberOf(getAt(kept.base, ["revision"])),
    getAt(kept.base, ["definition"]),
  ];
  return {
    base: revision !== undefined && isObject(value) ? { revision, value } : null,
    edit: { value: kept.definition, unreadable: textOf(kept.text) },
    followedRename: kept.followed_rename === true,
  };
}

export const unsavedIds = (kind: string): string[] => keysAfter(unsavedKey({ kind, id: "" }));
