import { pointerName, valueText } from "../values";

type ByPointer = Record<string, unknown>;

/** What a study's value took the place of, where its result says. */
export function replacedText(replaced: ByPointer | undefined, pointer: string) {
  const old = replaced?.[pointer];
  if (old === undefined) return undefined;
  return old === null ? "was not set" : `was ${valueText(old)}`;
}

export function Values({ values = {}, replaced }: { values?: ByPointer; replaced?: ByPointer }) {
  return (
    <span className="row wrap">
      {Object.entries(values).map(([pointer, value]) => (
        <span key={pointer} className="chip" title={pointer}>
          <span className="muted">{pointerName(pointer)}</span> <b>{valueText(value)}</b>{" "}
          <span className="muted">{replacedText(replaced, pointer)}</span>
        </span>
      ))}
    </span>
  );
}
