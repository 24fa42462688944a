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

const PUNCTUATION: Record<string, string> = {
  Comma: ",",
  Period: ".",
  BracketLeft: "[",
  BracketRight: "]",
};
/** On a French layout, Shift and the comma's key types "?", so these stand in. */
const SHIFTED: Record<string, string> = { "<": "Shift+,", ">": "Shift+." };

/** A key that types Cyrillic, Greek, Thai or the like goes by its place on a US keyboard. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (key === " ") return "Space";
  if (key.length > 1) return key;
  const isOtherScript = /(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key);
  const place = /^Key(.)$/.exec(code)?.[1] ?? PUNCTUATION[code];
  return (isOtherScript && place) || key.toUpperCase();
}

/** The names that a press answers to, the character that it types first: on a French layout, one
 * press is both "." and "Shift+,". */
export function namesOf(event: KeyboardEvent): string[] {
  // On many layouts "[" needs AltGr, and on a Mac, Alt and a digit types some other character.
  if (event.getModifierState("AltGraph") && event.key.length === 1) return [event.key];
  const held = (event.ctrlKey || event.metaKey ? "Mod+" : "") + (event.altKey ? "Alt+" : "");
  if (event.altKey && /^Digit/.test(event.code)) return [held + event.code.slice(-1), event.key];
  const key = keyOf(event);
  if (SHIFTED[key]) return [held + key, held + SHIFTED[key]];
  if (!event.shiftKey) return [held + key];
  const shifted = `${held}Shift+${PUNCTUATION[event.code] ?? key}`;
  return /^[^\p{L}]$/u.test(event.key.trim()) ? [held + key, shifted] : [shifted];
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

// While an input method composes, Escape, Enter and the arrows are its own, and no field hears them.
// Safari ends the composing before the last of them, which only its key code then tells apart.
addEventListener(
  "keydown",
  (event) => {
    const isInField = event.target instanceof Element && event.target.matches("input, textarea");
    if (isInField && (event.isComposing || event.keyCode === 229)) event.stopPropagation();
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  const typing = belongsToControl(event);
  const bindings = keyGroups()
    .flatMap((group) => group.bindings)
    .filter(({ run, whileTyping }) => run && (whileTyping || !typing));
  const [binding] = namesOf(event).flatMap(
    (name) => bindings.findLast(({ keys }) => keys.includes(name)) ?? [],
  );
  if (!binding) return;
  event.preventDefault();
  binding.run?.(event);
});
