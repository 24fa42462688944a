import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
} from "react";

import { sameJson, type Json } from "../../api/json";
import { namesOf } from "../../ui/keys";
import { newGesture } from "../model/undo";
import { COMMAS } from "./format";

type Value = Json | undefined;

interface Notation {
  write: (value: Value) => string;
  read: (text: string) => Value;
}

const plain = (value: Value) =>
  value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);

export const AS_TEXT: Notation = { write: plain, read: (text) => text || undefined };

/** What is not a number stays text: an expression, or else a mistake that the service names. */
export const AS_NUMBER: Notation = {
  write: plain,
  read(text) {
    if (text.trim() === "") return undefined;
    return /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(text) &&
      Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER
      ? Number(text)
      : text;
  },
};

/** A condition may also be plainly true or false. */
export const AS_EXPRESSION: Notation = {
  write: plain,
  read: (text) => (text === "true" || text === "false" ? text === "true" : AS_NUMBER.read(text)),
};

export const AS_NAMES: Notation = {
  write: (value) => (Array.isArray(value) ? value.map(plain).join(", ") : plain(value)),
  read(text) {
    const names = text
      .split(COMMAS)
      .map((name) => name.trim())
      .filter(Boolean);
    return names.length > 0 ? names : undefined;
  },
};

interface TextBoxProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "step"> {
  value: Value;
  notation: Notation;
  onChange: (value: Value, gesture: string) => void;
  /** What the arrow keys add to a number. */
  step?: number;
  multiline?: boolean;
}

/** Every keystroke reaches the draft, while the box keeps the spelling that was typed, such as "1.". */
export function TextBox({ value, notation, onChange, step = 1, multiline, ...rest }: TextBoxProps) {
  const [typed, setTyped] = useState<string>();
  const gesture = useRef(newGesture());
  const agrees =
    typed !== undefined && (typed.trim() === "" ? !value : sameJson(notation.read(typed), value));
  const text = agrees ? typed : notation.write(value);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key === "Escape") return event.currentTarget.blur();
    // A long expression wraps in its box, but Enter must not put a line break in it.
    if (event.key === "Enter" && !event.shiftKey) return event.preventDefault();
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way || typeof value !== "number") return;
    event.preventDefault();
    onChange(Number((value + way * step * (event.shiftKey ? 10 : 1)).toFixed(6)), gesture.current);
  }
  const shared = {
    value: text,
    dir: "auto",
    spellCheck: false,
    autoComplete: "off",
    onKeyDown,
    onFocus: () => (gesture.current = newGesture()),
    onBlur: () => setTyped(undefined),
    onChange({ target }: { target: { value: string } }) {
      setTyped(target.value);
      onChange(notation.read(target.value), gesture.current);
    },
  };
  return multiline ? (
    <textarea rows={1} {...(rest as ComponentProps<"textarea">)} {...shared} />
  ) : (
    <input {...rest} {...shared} />
  );
}

interface SettledBoxProps {
  label: string;
  text: string;
  /** Why the text cannot be taken, if it cannot. */
  faultOf: (text: string) => string | undefined;
  onSettle: (text: string) => void;
  multiline?: boolean;
  autoFocus?: boolean;
  list?: string | undefined;
}

/** A box whose text counts only when the focus leaves it, as a half-typed key means nothing. */
export function SettledBox({
  label,
  text,
  faultOf,
  onSettle,
  multiline,
  ...rest
}: SettledBoxProps) {
  const [typed, setTyped] = useState<string>();
  const fault = typed === undefined || typed === text ? undefined : faultOf(typed);
  const box = useRef<HTMLDivElement>(null);
  const Box = multiline ? "textarea" : "input";
  function settle() {
    if (fault) return;
    if (typed !== undefined && typed !== text) onSettle(typed);
    setTyped(undefined);
  }
  // A press on the tracks takes the box away before the browser would blur it.
  const onPress = useEffectEvent(
    ({ target }: Event) => box.current?.contains(target as Node) || settle(),
  );
  useEffect(() => {
    const listener = (event: Event) => void onPress(event);
    addEventListener("pointerdown", listener, { capture: true });
    return () => removeEventListener("pointerdown", listener, { capture: true });
  }, []);

  return (
    <div ref={box}>
      <Box
        {...rest}
        className={multiline ? "code" : undefined}
        aria-label={label}
        aria-invalid={fault ? true : undefined}
        spellCheck={false}
        value={typed ?? text}
        onChange={({ target }) => setTyped(target.value)}
        onFocus={({ target }) => multiline || target.select()}
        onBlur={settle}
        onKeyDown={({ key, nativeEvent }) => {
          if (key === "Escape") setTyped(undefined);
          else if ((key === "Enter" && !multiline) || namesOf(nativeEvent).includes("Mod+S"))
            settle();
        }}
      />
      {fault && <small className="finding error">{fault}</small>}
    </div>
  );
}
