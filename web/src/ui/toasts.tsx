import type { ReactNode } from "react";
import { messageOf } from "../api/problem";
import { Notice, type Tone } from "./Notice";
import { useValue, Value } from "./observable";

const SHOWN_MS = 6000;
const MOST = 4;
const toasts = new Value<{ id: number; tone: Tone; content: ReactNode }[]>([]);
let lastId = 0;

/** A passing message in the corner. The same text is not shown twice at once. */
export function toast(content: ReactNode, tone: Tone = "good"): void {
  const id = ++lastId;
  toasts.set(
    [...toasts.current.filter((shown) => shown.content !== content), { id, tone, content }].slice(
      -MOST,
    ),
  );
  setTimeout(() => toasts.set(toasts.current.filter((shown) => shown.id !== id)), SHOWN_MS);
}

export const toastError = (error: unknown) => toast(messageOf(error), "danger");

export function Toasts() {
  return (
    <div className="toasts stack" aria-live="polite">
      {useValue(toasts).map(({ id, tone, content }) => (
        <Notice key={id} tone={tone}>
          {content}
        </Notice>
      ))}
    </div>
  );
}
