/** A definition being edited: its undo history, and the revision that the edits started from. */
import { sameJson, type JsonObject } from "../../api/json";
import { KINDS } from "../../api/kinds";
import type { Address, Stored } from "../../api/library";
import {
  keepUnsaved,
  unsavedIds,
  unsavedKey,
  unsavedOf,
  type Edit,
  type Unsaved,
} from "../../library/unsaved";
import { Observable } from "../../ui/observable";
import { onRemembered } from "../../ui/storage";
import { record, redo, startHistory, undo, type UndoHistory } from "./undo";

/** Drafts outlast their page, so undo still works after a look at another definition. */
const open = new Map<string, Draft>();

const keptAddresses = () => KINDS.flatMap((kind) => unsavedIds(kind).map((id) => ({ kind, id })));

/** What the renaming of a definition does to another one. */
interface Rewriting {
  value: (value: JsonObject) => JsonObject;
  base: (base: Stored) => Stored;
}

export class Draft extends Observable {
  history: UndoHistory<Edit>;
  /** The stored version that the edits count against; null if the library does not hold one. */
  base: Stored | null;
  /** Why the edits would not survive a reload, if they would not. */
  unkept: "no room" | "another tab" | undefined;
  /** The unsaved edits were made in this tab. A draft without any shows other tabs' edits. */
  private editedHere = false;
  /** Commands that wait for an answer from the service, and those that came after them. */
  private waiting: { run: () => void; isReady: () => boolean }[] = [];
  private isRunning = false;

  private constructor(
    readonly address: Address,
    { base, edit }: Unsaved,
  ) {
    super();
    this.base = base;
    const start = startHistory<Edit>({ value: base?.value ?? edit.value });
    this.history = base?.value === edit.value ? start : record(start, edit);
  }

  /** Gives undefined if there is neither a stored definition nor unsaved work. */
  static of(address: Address, stored: Stored | null): Draft | undefined {
    const known = open.get(unsavedKey(address));
    if (known && (known.dirty || stored)) return known;
    const start = unsavedOf(address) ?? (stored && { base: stored, edit: { value: stored.value } });
    if (!start) return undefined;
    const draft = new Draft(address, start);
    open.set(unsavedKey(address), draft);
    return draft;
  }

  static forget(address: Address): void {
    open.delete(unsavedKey(address));
    keepUnsaved(address, null);
  }

  /** Every value that `rewriteAll` would rewrite, with its kind. */
  static allVersions() {
    const versions = ({ kind }: Address, holders: ({ value: JsonObject } | null | undefined)[]) =>
      holders.flatMap((holder) => (holder ? [[kind, holder.value] as const] : []));
    return [
      ...keptAddresses().flatMap((at) => versions(at, [unsavedOf(at)?.base, unsavedOf(at)?.edit])),
      ...[...open.values()].flatMap(({ address, base, history }) =>
        versions(address, [base, ...history.past, history.present, ...history.future]),
      ),
    ];
  }

  /** Rewrites every draft, whether this tab has opened it or the browser only keeps it. */
  static rewriteAll(rewritingOf: (address: Address) => Rewriting): void {
    // Text that cannot be read cannot be rewritten, so that draft meets the rename as a conflict.
    for (const address of keptAddresses()) {
      const kept = unsavedOf(address);
      if (!kept || kept.edit.unreadable !== undefined) continue;
      const rewrite = rewritingOf(address);
      const [base, value] = [kept.base && rewrite.base(kept.base), rewrite.value(kept.edit.value)];
      if (!sameJson(value, kept.edit.value) || !sameJson(base?.value, kept.base?.value))
        keepUnsaved(address, { base, edit: { value }, followedRename: true });
    }
    for (const draft of open.values()) {
      const { past, present, future } = draft.history;
      if (present.unreadable !== undefined) continue;
      const rewrite = rewritingOf(draft.address);
      const step = (edit: Edit) => ({ ...edit, value: rewrite.value(edit.value) });
      draft.history = { past: past.map(step), present: step(present), future: future.map(step) };
      draft.base &&= rewrite.base(draft.base);
      draft.notify();
    }
  }

  get value(): JsonObject {
    return this.history.present.value;
  }

  get dirty(): boolean {
    return this.history.present.unreadable !== undefined || !sameJson(this.value, this.base?.value);
  }

  get isWaiting(): boolean {
    return this.waiting.length > 0;
  }

  /** Runs a command after all earlier ones, and not before it `isReady`. Any other change of the
   * value drops the waiting commands, because they were not meant for the new value. */
  inTurn(run: () => void, isReady = () => true): void {
    if (this.isRunning) return run();
    this.waiting.push({ run, isReady });
    this.resume();
  }

  resume(): void {
    this.isRunning = true;
    try {
      while (this.waiting[0]?.isReady()) this.waiting.shift()!.run();
    } finally {
      this.isRunning = false;
    }
  }

  dropWaiting(): void {
    this.waiting = [];
  }

  /** The value at the start of `gesture` if that is under way, and otherwise the present value. */
  valueBefore(gesture: string | undefined): JsonObject {
    const isUnderWay = gesture !== undefined && gesture === this.history.gesture;
    return (isUnderWay ? this.history.past.at(-1)! : this.history.present).value;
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
    this.inTurn(() => this.change(undo(this.history)));
  }

  redo(): void {
    this.inTurn(() => this.change(redo(this.history)));
  }

  /** From here on the edits count against `base`. */
  rebase(base: Stored | null): void {
    this.change({ ...this.history, gesture: undefined }, base);
  }

  /** A revision's number is not enough: a restored or another data folder counts anew. */
  isBasedOn(stored: Stored | null): boolean {
    return stored?.revision === this.base?.revision && sameJson(stored?.value, this.base?.value);
  }

  /** Follows the library, unless that would overwrite unsaved work. */
  follow(stored: Stored | null): void {
    if (!stored || this.isBasedOn(stored)) return;
    if (sameJson(stored.value, this.value)) this.rebase(stored);
    else if (!this.dirty) this.change(record(this.history, { value: stored.value }), stored);
  }

  /** Runs when another tab has kept or dropped its own edits of this definition. */
  followOtherTab(): void {
    const theirs = unsavedOf(this.address);
    const isOwnRenamed = theirs?.followedRename && !this.unkept;
    if (!this.editedHere || isOwnRenamed) {
      // Edits of an older revision than this tab knows would hide what has been saved since.
      const isCurrent = (theirs?.base?.revision ?? 0) >= (this.base?.revision ?? 0);
      const shown = isCurrent ? theirs : null;
      const edit = shown?.edit ?? { value: this.base?.value ?? this.value };
      if (shown) this.base = shown.base;
      if (shown || this.dirty) this.setHistory(record(this.history, edit, "another tab"));
    } else if (theirs) this.unkept = "another tab";
    else this.keep();
    this.notify();
  }

  private change(history: UndoHistory<Edit>, base = this.base): void {
    const wasKept = this.dirty && this.unkept !== "another tab";
    this.setHistory(history);
    this.base = base;
    this.editedHere = this.dirty;
    this.unkept = undefined;
    if (this.dirty) this.keep();
    else if (wasKept) keepUnsaved(this.address, null);
    else if (unsavedOf(this.address)) this.followOtherTab();
    this.notify();
  }

  private setHistory(history: UndoHistory<Edit>): void {
    if (!this.isRunning && history.present.value !== this.value) this.dropWaiting();
    this.history = history;
  }

  private keep(): void {
    const isKept = keepUnsaved(this.address, { base: this.base, edit: this.history.present });
    this.unkept = isKept ? undefined : "no room";
  }
}

onRemembered((key) => open.get(key)?.followOtherTab());

addEventListener("beforeunload", (event) => {
  if ([...open.values()].some(({ unkept }) => unkept)) event.preventDefault();
});
