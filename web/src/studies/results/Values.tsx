import { pointerName, valueText } from "../studies";

export function Values({ values = {} }: { values?: Record<string, unknown> }) {
  return (
    <span className="row wrap">
      {Object.entries(values).map(([pointer, value]) => (
        <span key={pointer} className="chip" title={pointer}>
          <span className="muted">{pointerName(pointer)}</span> <b>{valueText(value)}</b>
        </span>
      ))}
    </span>
  );
}
