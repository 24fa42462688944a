import { useEffect, useRef } from "react";

export interface Binding {
  /** Any of these, such as "Space", "Shift+,", "Mod+Z" or "?". Mod is Ctrl, or ⌘ on a Mac. */
  keys: string[];
  label: string;
  /** Without it the row only tells of a key or gesture that is handled elsewhere. */
  run?: (event: KeyboardEvent) => void;
  /** It also works while a field has the focus. */
  whileTyping?: boolean;
}

interface KeyGroup {
  title: string;
  bindings: Binding[];
}

const groups: { current: KeyGroup }[] = [];

export const keyGroups = (): KeyGroup[] => groups.map((group) => group.current);

/** Binds keys while a component is shown, and lists them under `?`. The latest mounted wins. */
export function useKeys(title: string, bindings: Binding[]): void {
  const group = useRef({ title, bindings });
  useEffect(() => {
    group.current = { title, bindings };
  });
  useEffect(() => {
    groups.push(group);
    return () => void groups.splice(groups.indexOf(group), 1);
  }, []);
}

const UNSHIFTED: Record<string, string> = { Comma: ",", Period: "." };

/** The names that a press answers to: Shift and the comma key is both "<" and "Shift+,". */
function namesOf(event: KeyboardEvent): string[] {
  // On many layouts "[" needs AltGr, and on a Mac, Alt and a digit types some other character.
  if (event.getModifierState("AltGraph") && event.key.length === 1) return [event.key];
  const held = (event.ctrlKey || event.metaKey ? "Mod+" : "") + (event.altKey ? "Alt+" : "");
  if (event.altKey && /^Digit/.test(event.code)) return [held + event.code.slice(-1), event.key];
  const key =
    event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (!event.shiftKey) return [held + key];
  const shifted = `${held}Shift+${UNSHIFTED[event.code] ?? key}`;
  return /^[^\p{L}]$/u.test(key) ? [held + key, shifted] : [shifted];
}

/** Whether the focused control has a use of its own for the press. */
function belongsToControl(event: KeyboardEvent): boolean {
  if (!(event.target instanceof HTMLElement)) return false;
  // Nobody types to choose from a short menu, so it leaves Space and the characters to the page.
  if (event.target.matches("select[data-short]")) return event.key.length > 1;
  if (event.target.closest("input, textarea, select, [contenteditable]")) return true;
  if (event.key === "Enter") return event.target.matches("a, button, summary");
  return event.key === " " && event.target.matches("button, summary");
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  const names = namesOf(event);
  const typing = belongsToControl(event);
  const binding = keyGroups()
    .flatMap((group) => group.bindings)
    .findLast(
      ({ keys, run, whileTyping }) =>
        run && (whileTyping || !typing) && keys.some((key) => names.includes(key)),
    );
  if (!binding) return;
  event.preventDefault();
  binding.run?.(event);
});
