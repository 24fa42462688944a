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

export function luckNote({ damage_range: range }: FrameData): string | undefined {
  const span = range?.map((damage) => figure(damage, 2)).join(" to ");
  return span && `Damage has luck in it: the figure is the median of casts that dealt ${span}.`;
}

export function freeNote({ free, on_hit_at_end, on_block_at_end }: FrameData): string | undefined {
  if (free === undefined || on_hit_at_end == null) return undefined;
  const blocked = on_block_at_end == null ? "" : ` and ${signed(on_block_at_end)} on block`;
  return (
    `Advantage counts to frame ${figure(free, 2)}, from which the attacker can act. ` +
    `Played to its end, the skill is ${signed(on_hit_at_end)} on hit${blocked}.`
  );
}

export function Figure({ data, field }: { data: FrameData | undefined; field: Field }) {
  const value = data?.[field];
  if (value == null)
    return (
      <span className="faint" title={data?.notes?.[field]}>
        –
      </span>
    );
  if (field === "damage" && data?.damage_range)
    return <span title={luckNote(data)}>{figure(value, 2)}</span>;
  if (!field.startsWith("on_") || value === 0) return figure(value, 2);
  return (
    <span className={value > 0 ? "ahead" : "behind"} title={data && freeNote(data)}>
      {signed(value)}
    </span>
  );
}
