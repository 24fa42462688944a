/** Frame data's figures, as the table and the editor both show them. */

import type { Schemas } from "../api/client";
import { figure, signed } from "../ui/format";

export type FrameData = Schemas["FrameData"];

export const FIGURES = [
  { field: "startup", title: "Startup" },
  { field: "active", title: "Active" },
  { field: "recovery", title: "Recovery" },
  { field: "total", title: "Total" },
  { field: "first_active", title: "First active" },
  { field: "damage", title: "Damage" },
  { field: "on_hit", title: "On hit" },
  { field: "on_block", title: "On block" },
] as const;

type Field = (typeof FIGURES)[number]["field"];

export function Figure({ data, field }: { data: FrameData | undefined; field: Field }) {
  const value = data?.[field];
  if (value == null)
    return (
      <span className="faint" title={data?.notes?.[field]}>
        –
      </span>
    );
  if (!field.startsWith("on_") || value === 0) return figure(value, 2);
  return <span className={value > 0 ? "ahead" : "behind"}>{signed(value)}</span>;
}
