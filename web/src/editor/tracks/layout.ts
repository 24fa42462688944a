/** Where a skill's phases, markers and items lie on its frame ruler, as the service reports it. */

import type { Schemas } from "../../api/client";
import {
  fromPointer,
  getAt,
  listOf,
  numberOf,
  objectOf,
  textOf,
  toPointer,
  type Json,
  type JsonObject,
  type Path,
} from "../../api/json";

/** The service's layout of one version of a skill. */
export type LayoutReply = Schemas["Layout"] & { skill: JsonObject };

/** A phase, a marker, or one occurrence of an item. Both ends are included. */
export type Span = Pick<Schemas["LayoutSpan"], "pointer" | "name" | "from" | "to">;

/** The pointers of some of a skill's phases, markers and items. */
export type Selection = ReadonlySet<string>;

export type Layout = ReturnType<typeof layOut>;
export type Phase = Layout["phases"][number];
export type Item = Layout["items"][number];

export const PLACE_FIELDS = ["during", "frame", "from", "to"];

export const lengthOf = ({ from, to }: Span) => to - from + 1;

export const hasFrames = (span: Span) => lengthOf(span) > 0;

export const phasesNamed = ({ phases }: Layout, name: string | undefined) =>
  phases.filter((phase) => phase.name === name && hasFrames(phase));

/** The fields that decide which phases and markers a skill has, without their numbers. */
function outlineOf({ drive, clip, phases, markers, frames, recovery }: JsonObject): string {
  const shape = JSON.stringify([phases, markers, frames, recovery], (_, value: Json) =>
    typeof value === "number" ? 0 : value,
  );
  return shape + JSON.stringify([drive, clip]);
}

export const numberAt = (skill: JsonObject, pointer: string) =>
  numberOf(getAt(skill, fromPointer(pointer)));

/**
 * The layout of `skill`, from a reply that may be about an earlier version of it. The skill's own
 * numbers are read, and every other edge moves as far as its source has. Names are never looked up
 * here: a part that stands on a new name has no spans, and `isComplete` is false, until the service
 * answers.
 */
export function layOut(reply: LayoutReply, skill: JsonObject) {
  const spansOf = (kind: string) => reply.spans.filter((span) => span.kind === kind);
  const shifts = new Map<string, number>();
  const shifted = (span: Schemas["LayoutSpan"]) => ({
    ...span,
    from: span.from + (shifts.get(span.from_source) ?? 0),
    to: span.to + (shifts.get(span.to_source) ?? 0),
  });
  let isComplete = outlineOf(skill) === outlineOf(reply.skill);

  const phases = spansOf("phase").map((old) => {
    const { from } = shifted(old);
    const given = numberAt(skill, old.to_source);
    const isEdited = given !== numberAt(reply.skill, old.to_source);
    const endsWithTotal = old.to_source === "/frames" || old.to_source === "/clip";
    const [start, before] = endsWithTotal ? [0, old.to] : [from - 1, lengthOf(old)];
    const to = Math.max(
      from - 1,
      start + (!isEdited ? before : Number.isInteger(given) ? given! : 0),
    );
    shifts.set(old.to_source, to - old.to);
    isComplete &&= hasFrames(old) === to >= from;
    return { ...old, from, to };
  });

  const followed = spansOf("marker").map((old) => {
    const from = numberAt(skill, old.pointer) ?? shifted(old).from;
    shifts.set(old.pointer, from - old.from);
    return { ...old, from };
  });
  const markers = Object.entries(objectOf(skill.markers)).flatMap(([name, frame]) => {
    const pointer = toPointer(["markers", name]);
    const old = followed.find((marker) => marker.pointer === pointer);
    const from = numberOf(frame) ?? old?.from;
    const source = typeof frame === "string" ? old?.from_source : undefined;
    return from === undefined ? [] : [{ pointer, name, from, to: from, source }];
  });

  const oldItems = listOf(reply.skill.timeline).map(objectOf);
  const items = listOf(skill.timeline).map((entry, index) => {
    const [item, pointer] = [objectOf(entry), `/timeline/${index}`];
    const names = PLACE_FIELDS.filter((field) => typeof item[field] === "string");
    const isAlike = (old: JsonObject | undefined) =>
      old && ["type", ...names].every((field) => old[field] === item[field]);
    const like = isAlike(oldItems[index]) ? index : oldItems.findIndex(isAlike);
    const oldPointer = `/timeline/${like}`;
    const old = reply.spans.filter((span) => span.pointer === oldPointer).map(shifted);
    const tie = textOf(item.during);
    const [from, to] = ["from", "to"].map((edge) => numberOf(tie ?? item.frame ?? item[edge]));
    const own = from === undefined ? [] : [{ name: "", from, to: to ?? from }];
    const spans = (names.length > 0 ? old : own).map(
      (span): Span & Partial<Schemas["LayoutSpan"]> => ({
        ...span,
        pointer,
        from: from ?? span.from,
        to: Math.max(from ?? span.from, to ?? span.to),
      }),
    );
    isComplete &&= like >= 0;
    const isWindow = old[0] ? old[0].kind === "window" : "from" in item;
    return { pointer, index, item, tie, isWindow, spans };
  });

  const total = Math.max(1, phases.at(-1)?.to ?? 0);
  const clipEvents = spansOf("event").map(shifted);
  return { reply, skill, isComplete, total, phases, markers, clipEvents, items };
}

/** The phases that have frames, the markers and the items, in the order of the tracks. */
export const partsOf = ({ phases, markers, items }: Layout) => [
  ...phases.filter(hasFrames),
  ...markers,
  ...items,
];

export const allSpans = (layout: Layout): Span[] =>
  partsOf(layout).flatMap((part): Span[] => ("spans" in part ? part.spans : [part]));

export const selected = <Part extends { pointer: string }>(parts: Part[], selection: Selection) =>
  parts.filter(({ pointer }) => selection.has(pointer));

export function extentOf(layout: Layout, selection: Selection) {
  const spans = selected(allSpans(layout), selection);
  if (spans.length === 0) return undefined;
  return {
    from: Math.min(...spans.map((span) => span.from)),
    to: Math.max(...spans.map((span) => span.to)),
  };
}

/** The pointer of the part that a field of the skill belongs to, if it belongs to one. */
export const partAt = (path: Path) => toPointer(path.length > 1 ? path.slice(0, 2) : []);
