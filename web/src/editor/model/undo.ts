/** An undo history of whole values. */

const STEPS_KEPT = 500;

export interface UndoHistory<Value> {
  readonly past: readonly Value[];
  readonly present: Value;
  readonly future: readonly Value[];
  /** Edits in a row with the same gesture, such as one drag or one field's typing, undo as one. */
  readonly gesture?: string | undefined;
  /** The future that the gesture put an end to. It comes back if the gesture is taken back. */
  readonly displaced?: readonly Value[];
}

export function startHistory<Value>(present: Value): UndoHistory<Value> {
  return { past: [], present, future: [] };
}

export function record<Value>(
  history: UndoHistory<Value>,
  present: Value,
  gesture?: string,
): UndoHistory<Value> {
  const { past, future, displaced = [] } = history;
  if (gesture === undefined || gesture !== history.gesture) {
    const longer = [...past, history.present].slice(-STEPS_KEPT);
    return { past: longer, present, future: [], gesture, displaced: future };
  }
  // A gesture that comes back to where it began leaves no step behind.
  if (present === past.at(-1)) return { past: past.slice(0, -1), present, future: displaced };
  return { ...history, present };
}

export function undo<Value>(history: UndoHistory<Value>): UndoHistory<Value> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redo<Value>(history: UndoHistory<Value>): UndoHistory<Value> {
  const [present, ...future] = history.future;
  if (present === undefined) return history;
  return { past: [...history.past, history.present], present, future };
}

let gestures = 0;

export function newGesture(): string {
  return `gesture ${++gestures}`;
}
