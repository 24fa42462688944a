/** A definition being edited: its undo history, and the revision that the edits started from. */

import { sameJson, type JsonObject } from "../../api/json";
import type { Address, Stored } from "../../api/library";
import { keep, kept } from "../../library/unsaved";
import { Observable } from "../../ui/observable";
import { record, redo, startHistory, undo, type UndoHistory } from "./undo";

export interface Edit {
  value: JsonObject;
  /** What the JSON view holds while that cannot be read. `value` is the last that could. */
  unreadable?: string | undefined;
}

/** Drafts outlast their page, so undo still works after a look at another definition. */
const open = new Map<string, Draft>();
const keyOf = ({ kind, id }: Address) => `${kind}/${id}`;

export class Draft extends Observable {
  history: UndoHistory<Edit>;
  /** Null for a definition that the library does not hold. */
  base: Stored | null;
  /** False while the browser refuses to keep it. */
  survivesReload = true;

  private constructor(
    readonly address: Address,
    { base, edit }: { base: Stored | null; edit: Edit },
  ) {
    super();
    this.base = base;
    const start = startHistory<Edit>({ value: base?.value ?? edit.value });
    this.history = base?.value === edit.value ? start : record(start, edit);
  }

  /** Nothing, where there is neither a stored definition nor unsaved work. */
  static of(address: Address, stored: Stored | null): Draft | undefined {
    const known = open.get(keyOf(address));
    if (known && (known.dirty || stored)) return known;
    const start = kept(address) ?? (stored && { base: stored, edit: { value: stored.value } });
    if (!start) return undefined;
    const draft = new Draft(address, start);
    open.set(keyOf(address), draft);
    return draft;
  }

  static forget(address: Address): void {
    open.delete(keyOf(address));
    keep(address, undefined);
  }

  get value(): JsonObject {
    return this.history.present.value;
  }

  get dirty(): boolean {
    return this.history.present.unreadable !== undefined || !sameJson(this.value, this.base?.value);
  }

  edit(value: JsonObject, gesture?: string): void {
    const { present, past } = this.history;
    if (value === present.value && present.unreadable === undefined) return;
    const before = past.at(-1);
    const isBack = before?.value === value && before.unreadable === undefined;
    this.change(record(this.history, isBack ? before : { value }, gesture));
  }

  typeUnreadable(unreadable: string, gesture: string): void {
    this.change(record(this.history, { value: this.value, unreadable }, gesture));
  }

  undo(): void {
    this.change(undo(this.history));
  }

  redo(): void {
    this.change(redo(this.history));
  }

  /** From here on the edits count against `base`. */
  rebase(base: Stored | null): void {
    this.base = base;
    this.change({ ...this.history, gesture: undefined });
  }

  /** Follows the library, unless that would overwrite unsaved work. */
  follow(stored: Stored | null): void {
    // Just after a save, the page still knows only the revision before it.
    if (!stored || stored.revision <= (this.base?.revision ?? 0)) return;
    if (!this.dirty) this.edit(stored.value);
    if (sameJson(stored.value, this.value)) this.rebase(stored);
  }

  private change(history: UndoHistory<Edit>): void {
    this.history = history;
    this.survivesReload = keep(
      this.address,
      this.dirty ? { base: this.base, edit: history.present } : undefined,
    );
    this.notify();
  }
}

// Another tab may have saved or dropped its own draft of the same definition meanwhile.
addEventListener("beforeunload", (event) => {
  for (const { address, base, history, dirty } of open.values()) {
    if (dirty && !keep(address, { base, edit: history.present })) event.preventDefault();
  }
});
