/** The definition as text, in step with the forms and the tracks. */

import { defaultKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useRef, useState } from "react";

import { formatJson, fromPointer, sameJson } from "../../api/json";
import { Notice } from "../../ui/Notice";
import { useObserved } from "../../ui/observable";
import type { Draft } from "../model/Draft";
import type { Finding } from "../model/findings";
import { newGesture } from "../model/undo";
import { rangeOf, readText } from "./reading";
import "./json.css";

interface JsonViewProps {
  draft: Draft;
  findings: Finding[];
  /** The pointer of the field to scroll to. */
  shown: string;
}

/** Typing with no longer pause than this undoes as one step. */
const PAUSE_MS = 800;

function createView(parent: HTMLElement, draft: Draft): EditorView {
  let last = { gesture: newGesture(), time: 0 };
  const onChange = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((each) => each.annotation(Transaction.remote))) return;
    const time = performance.now();
    last = { gesture: time - last.time > PAUSE_MS ? newGesture() : last.gesture, time };
    const text = state.doc.toString();
    const reading = readText(text);
    if ("value" in reading) draft.edit(reading.value, last.gesture);
    else draft.typeUnreadable(text, last.gesture);
  });
  return new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      json(),
      bracketMatching(),
      indentOnInput(),
      syntaxHighlighting(classHighlighter),
      keymap.of(defaultKeymap),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "JSON" }),
      onChange,
    ],
  });
}

/** Replaces only the stretch that differs, so that the cursor and the scroll stay where they are. */
function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    annotations: Transaction.remote.of(true),
  });
}

export default function JsonView({ draft, findings, shown }: JsonViewProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const { value, unreadable } = useObserved(draft, (each) => each.history.present);
  const broken = unreadable === undefined ? undefined : readText(unreadable);

  useEffect(() => {
    const made = createView(holder.current!, draft);
    setView(made);
    return () => made.destroy();
  }, [draft]);

  useEffect(() => {
    if (!view) return;
    // The draft is read again, since typing may have gone on since this render.
    const { present } = draft.history;
    const typed = readText(view.state.doc.toString());
    if (present.unreadable !== undefined) replaceText(view, present.unreadable);
    else if (!("value" in typed && sameJson(typed.value, present.value)))
      replaceText(view, formatJson(present.value));

    const text = view.state.doc.toString();
    const reading = readText(text);
    const marks: Diagnostic[] =
      "fault" in reading
        ? [{ ...reading.range, severity: "error", message: reading.fault }]
        : findings.map(({ path, detail: message, severity }) => ({
            ...rangeOf(text, path),
            severity,
            message,
          }));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, draft, value, unreadable, findings]);

  useEffect(() => {
    if (!view || draft.history.present.unreadable !== undefined) return;
    const { from } = rangeOf(view.state.doc.toString(), fromPointer(shown));
    view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start" }) });
  }, [view, draft, shown]);

  return (
    <div className="fill json-view">
      <div ref={holder} className="scroll" />
      {broken && "fault" in broken && (
        <Notice tone="danger" banner>
          Line {unreadable!.slice(0, broken.range.from).split("\n").length}: {broken.fault}
        </Notice>
      )}
    </div>
  );
}
