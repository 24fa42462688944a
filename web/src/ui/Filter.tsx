import { useRef } from "react";

import { useKeys } from "./keys";

/** Letter case, accents and character width make no difference. */
const folded = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

export function matches(filter: string, ...texts: (string | undefined)[]): boolean {
  const whole = folded(texts.join(" "));
  return folded(filter)
    .split(/\s+/)
    .every((word) => whole.includes(word));
}

export function Filter({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useKeys("Lists", [{ keys: ["/"], label: "Filter the list", run: () => input.current?.select() }]);
  return (
    <input
      ref={input}
      type="search"
      className="filter"
      aria-label="Filter"
      placeholder="Filter"
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
