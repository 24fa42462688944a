/** Where a skill's phases, markers and items lie on its frame ruler. */

import {
  getAt,
  isObject,
  listOf,
  numberOf,
  objectOf,
  textOf,
  type Json,
  type JsonObject,
  type Path,
} from "../../api/json";
import { PLAIN_PHASES } from "../../playback/colors";

/** Both ends are included. */
export interface Span {
  from: number;
  to: number;
}

/** Names a phase, a marker or an item for as long as the skill's lists keep their order. */
export type PartKey = `phase:${number}` | `marker:${string}` | `item:${number}`;

export interface PhasePart extends Span {
  key: PartKey;
  name: string;
  /** Its place in `phases`; absent for startup, active and recovery. */
  listed?: number;
}

export interface MarkerPart extends Span {
  key: PartKey;
  name: string;
}

export interface ItemPart {
  key: PartKey;
  index: number;
  item: JsonObject;
  /** It lasts from one frame to another. Any other item fires on one frame. */
  isWindow: boolean;
  /** The name of the phase that its `during` ties it to. */
  tie: string | undefined;
  /** One for each clip event that its frame names; none where its frame cannot be read. */
  spans: Span[];
}

export interface Layout {
  total: number;
  /** The clip that gives the skill its length, under `"drive": "action"`. */
  clip: JsonObject | undefined;
  phases: PhasePart[];
  markers: MarkerPart[];
  clipEvents: { name: string; frame: number }[];
  items: ItemPart[];
}

const MARKER_ALIASES = new Map([
  ["hj", "commit"],
  ["cs", "branch"],
  ["bs", "free"],
]);

export function longMarkerName(name: string): string {
  return MARKER_ALIASES.get(name) ?? name;
}

export function lengthOf(span: Span): number {
  return span.to - span.from + 1;
}

/** A phase of no frames does not count. */
export function phasesNamed({ phases }: Pick<Layout, "phases">, name: string): PhasePart[] {
  return phases.filter((phase) => phase.name === name && lengthOf(phase) > 0);
}

function count(value: Json | undefined): number {
  return Math.max(0, Math.floor(numberOf(value) ?? 0));
}

/** `clipOf` gives the clip that sets the length of the skill, or of one of its phases. */
function readPhases(
  skill: JsonObject,
  clipOf: (owner: Json) => JsonObject | undefined,
): PhasePart[] {
  const given = numberOf((clipOf(skill) ?? skill).frames);
  const lengths = Array.isArray(skill.phases)
    ? skill.phases.map((phase, listed) => ({
        name: textOf(getAt(phase, ["name"])) ?? "",
        frames: count(getAt(clipOf(phase) ?? phase, ["frames"])),
        listed,
      }))
    : PLAIN_PHASES.map((name) => ({
        name,
        frames:
          name === "recovery" && given !== undefined && skill.recovery === undefined
            ? count(given - count(skill.startup) - count(skill.active))
            : count(skill[name]),
      }));
  let end = 0;
  return lengths.map(({ frames, ...phase }, index) => {
    const from = end + 1;
    end += frames;
    return { ...phase, key: `phase:${index}`, from, to: end };
  });
}

/** The frames that a number, a marker's name, a clip event's name, `start` or `end` stands for. */
export function framesOf(layout: Omit<Layout, "items">, frame: Json | undefined): number[] {
  if (typeof frame === "number") return [frame];
  if (typeof frame !== "string") return [];
  if (frame === "start") return [1];
  if (frame === "end") return [layout.total];
  const marker = layout.markers.find(({ name }) => longMarkerName(name) === longMarkerName(frame));
  if (marker) return [marker.from];
  return layout.clipEvents.filter(({ name }) => name === frame).map((event) => event.frame);
}

function spansOf(layout: Omit<Layout, "items">, item: JsonObject, isWindow: boolean): Span[] {
  if (typeof item.during === "string")
    return phasesNamed(layout, item.during).map(({ from, to }) => ({
      from,
      to: isWindow ? to : from,
    }));
  if (item.frame !== undefined)
    return framesOf(layout, item.frame).map((from) => ({ from, to: from }));
  const ends = framesOf(layout, item.to);
  return framesOf(layout, item.from).map((from) => ({
    from,
    to: ends.find((end) => end >= from) ?? from,
  }));
}

/** Reads what it can: a skill that is being typed is often not valid. */
export function layOut(
  skill: JsonObject,
  clips: JsonObject,
  spansFrames: (item: JsonObject) => boolean,
): Layout {
  function clipOf(owner: Json) {
    const given = getAt(owner, ["clip"]);
    const named = typeof given === "string" ? getAt(clips, [given]) : given;
    return skill.drive === "action" && isObject(named) ? named : undefined;
  }
  const clip = clipOf(skill);
  const phases = readPhases(skill, clipOf);
  const frame = {
    total: Math.max(1, phases.at(-1)?.to ?? 0),
    clip,
    phases,
    markers: [],
    clipEvents: listOf(clip?.events).map((event) => ({
      name: textOf(getAt(event, ["name"])) ?? "",
      frame: count(getAt(event, ["frame"])),
    })),
  };
  const markers = Object.entries(objectOf(skill.markers)).flatMap(([name, at]) =>
    framesOf(frame, at)
      .slice(0, 1)
      .map((from): MarkerPart => ({ key: `marker:${name}`, name, from, to: from })),
  );
  const ruler = { ...frame, markers };
  const items = listOf(skill.timeline).map((entry, index): ItemPart => {
    const item = objectOf(entry);
    const isWindow = spansFrames(item);
    const spans = spansOf(ruler, item, isWindow);
    return { key: `item:${index}`, index, item, isWindow, tie: textOf(item.during), spans };
  });
  return { ...ruler, items };
}

/** Every part's spans, in the order of the tracks. */
export function partSpans(layout: Layout): (Span & { key: PartKey })[] {
  return [
    ...layout.phases.filter((phase) => phase.to >= phase.from),
    ...layout.markers,
    ...layout.items.flatMap(({ key, spans }) => spans.map((span) => ({ ...span, key }))),
  ];
}

export function extentOf(layout: Layout, keys: ReadonlySet<PartKey>): Span | undefined {
  const spans = partSpans(layout).filter(({ key }) => keys.has(key));
  if (spans.length === 0) return undefined;
  return {
    from: Math.min(...spans.map((span) => span.from)),
    to: Math.max(...spans.map((span) => span.to)),
  };
}

/** The part that a place in the skill belongs to. */
export function partAt([field, key]: Path): PartKey | undefined {
  if (key === undefined) return undefined;
  if (field === "timeline") return `item:${Number(key)}`;
  if (field === "phases") return `phase:${Number(key)}`;
  return field === "markers" ? `marker:${key}` : undefined;
}
