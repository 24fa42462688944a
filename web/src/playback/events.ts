/**
 * Events as the pages read them. Each is checked once, on arrival, so that no view has to doubt
 * one: whatever fails the check becomes an `unreadable` event, which is only listed.
 */
import type { Schemas } from "../api/client";
import { isObject, type JsonObject } from "../api/json";

export type Vec = [x: number, y: number, z: number];
export type Influence = Schemas["Influence"];

type Check<T> = (value: unknown) => value is T;

const text = (value: unknown) => typeof value === "string";
const number = (value: unknown) => typeof value === "number";
const flag = (value: unknown) => typeof value === "boolean";
const vector = (value: unknown): value is Vec =>
  Array.isArray(value) && value.length === 3 && value.every(number);
const influences = (value: unknown): value is Influence[] =>
  Array.isArray(value) && value.every(isObject);

function orNull<T>(check: Check<T>) {
  return (value: unknown): value is T | null => value === null || check(value);
}

function optional<T>(check: Check<T>) {
  return (value: unknown): value is T | undefined => value === undefined || check(value);
}

const ACTOR = { actor: text };
/** The events of release 1.0.0 have no `cast`, `hit`, `overkill` or `overheal`. */
const CAUSED = { ...ACTOR, cast: optional(orNull(number)) };
const BY_SKILL = { ...CAUSED, skill: orNull(text) };
const ON_TARGET = { ...BY_SKILL, target: text };
const CUE = { ...BY_SKILL, name: text, frame: number, position: vector };
const BUFF = { ...CAUSED, buff: text, stacks: number, instance: number };
const PROJECTILE = { ...BY_SKILL, projectile: orNull(text), instance: number };
const AREA = { ...BY_SKILL, area: orNull(text), instance: number };
const MOVE = { ...BY_SKILL, mode: text };
const HP_CHANGE = { ...ON_TARGET, cause: text, buff: optional(text), amount: number, hp: number };

/** Of the fields in docs/events.md, those that a page relies on. */
const FIELDS = {
  skill_start: {
    ...CAUSED,
    skill: text,
    target: orNull(text),
    cause: text,
    input: optional(number),
    policy_entry: optional(number),
    button: optional(text),
  },
  skill_end: { ...CAUSED, skill: text, reason: text },
  cast_refused: { ...ACTOR, skill: text, reason: text },
  phase: CUE,
  marker: CUE,
  sound: CUE,
  particle: CUE,
  loop: { ...BY_SKILL, pass: number },
  hold_start: { ...BY_SKILL, frame: number },
  hold_end: BY_SKILL,
  hit: {
    ...ON_TARGET,
    hit: optional(number),
    blocked: flag,
    counter: flag,
    stun: number,
    hitstop: number,
    reaction: orNull(text),
    point: vector,
  },
  evade: ON_TARGET,
  damage: {
    ...HP_CHANGE,
    hit: optional(orNull(number)),
    crit: flag,
    base: number,
    part_multiplier: number,
    crit_multiplier: number,
    raw: number,
    absorbed: number,
    hp_lost: number,
    overkill: optional(number),
    influences,
  },
  heal: { ...HP_CHANGE, overheal: optional(number) },
  resource: { ...ACTOR, resource: text, amount: number },
  stun_end: ACTOR,
  buff_start: BUFF,
  buff_refresh: BUFF,
  buff_end: { ...BUFF, reason: text },
  projectile_start: PROJECTILE,
  projectile_end: { ...PROJECTILE, reason: text },
  area_start: AREA,
  area_end: AREA,
  move_start: MOVE,
  move_update: ACTOR,
  move_end: MOVE,
  move_failed: MOVE,
  state: { ...ACTOR, state: text },
  land: { ...ACTOR, speed: number },
  step_up: { ...ACTOR, height: number },
  rebound: { ...ACTOR, surface: text },
  grab_start: ON_TARGET,
  grab_end: { ...ON_TARGET, reason: text },
  touch: { ...ACTOR, target: text },
  summon: { ...ON_TARGET, character: text },
  death: { ...ACTOR, killer: orNull(text) },
  warning: { message: text },
} satisfies Record<Schemas["EventType"], Record<string, Check<unknown>>>;

type Checked<Checks> = { [F in keyof Checks]: Checks[F] extends Check<infer T> ? T : never };

type EventFields = { [T in keyof typeof FIELDS]: Checked<(typeof FIELDS)[T]> } & {
  /** `faults` names the fields that are missing or wrong. An unknown type has none. */
  unreadable: { sent: JsonObject; faults: string[] };
};

export type EventType = keyof EventFields;
export type EventOf<T extends EventType> = { tick: number; type: T } & EventFields[T];
export type FightEvent = { [T in EventType]: EventOf<T> }[EventType];

const CHECKS = new Map<unknown, [string, Check<unknown>][]>(
  Object.entries(FIELDS).map(([type, fields]) => [
    type,
    Object.entries({ tick: number, ...fields }),
  ]),
);

/** An event that cannot be read is listed on `tick`. */
export function readEvent(value: unknown, tick: number): FightEvent {
  const sent = isObject(value) ? value : {};
  const checks = CHECKS.get(sent.type);
  if (checks?.every(([field, check]) => check(sent[field]))) return value as FightEvent;
  const faults = checks?.filter(([field, check]) => !check(sent[field])).map(([field]) => field);
  return { tick, type: "unreadable", sent, faults: faults ?? (text(sent.type) ? [] : ["type"]) };
}

/** The number of the cast that caused an event, if one did and the event says so. */
export const castOf = (event: FightEvent): number | undefined =>
  ("cast" in event && event.cast) || undefined;

/** The number that a hit shares with its damage. */
export const hitOf = (event: FightEvent): number | undefined =>
  ("hit" in event ? event.hit : undefined) ?? undefined;

/** What was left of a blow when hp ran out. */
export const overkillOf = ({ overkill, hp, amount, absorbed, hp_lost }: EventOf<"damage">) =>
  overkill ?? (hp > 0 ? 0 : Math.round(1000 * (amount - absorbed - hp_lost)) / 1000);
