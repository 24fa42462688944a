/** Unsaved work, in the browser's local storage. */

import type { Address, Stored } from "../api/library";
import type { Edit } from "../editor/model/Draft";

interface Kept {
  base: Stored | null;
  edit: Edit;
}

const prefixOf = (kind: string) => `spar.draft.${kind}/`;

/** False where storage is full or switched off. */
export function keep({ kind, id }: Address, work: Kept | undefined): boolean {
  try {
    if (work) localStorage.setItem(prefixOf(kind) + id, JSON.stringify(work));
    else localStorage.removeItem(prefixOf(kind) + id);
    return true;
  } catch {
    return work === undefined;
  }
}

export function kept({ kind, id }: Address): Kept | null {
  try {
    return JSON.parse(localStorage.getItem(prefixOf(kind) + id) ?? "null") as Kept | null;
  } catch {
    return null;
  }
}

/** The ids of one kind that have unsaved work. */
export function keptIds(kind: string): string[] {
  const prefix = prefixOf(kind);
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(prefix) ? [key.slice(prefix.length)] : [],
    );
  } catch {
    return [];
  }
}
