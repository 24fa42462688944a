/**
 * Each event is checked once, on arrival, against its schema in the OpenAPI document, so that no
 * view has to doubt it. An event that fails becomes an `unreadable` event, which is only listed.
 */
import { components } from "../../../build/openapi.json";
import { isObject } from "../api/json";
import type { EventOf, EventType, FightEvent } from "./types";

/** The keywords that the events' schemas use for the types of their fields. */
interface Schema {
  $ref?: string;
  allOf?: { $ref: string }[];
  enum?: unknown[];
  type?: string | string[];
  items?: Schema;
  minItems?: number;
  required?: string[];
  properties?: Record<string, Schema>;
}

const resolve = (reference: string) =>
  (components.schemas as Record<string, unknown>)[reference.split("/").at(-1)!] as Schema;

/** By type, the fields of an event's own schema and of the base schema that it refers to. */
const EVENT_SCHEMAS = new Map<unknown, Schema>();
for (const { $ref } of components.schemas.Event.oneOf) {
  const own = resolve($ref);
  const base = resolve(own.allOf![0]!.$ref);
  const properties = { ...base.properties, ...own.properties };
  const required = [...base.required!, ...own.required!];
  for (const type of properties.type!.enum!) EVENT_SCHEMAS.set(type, { properties, required });
}

function fits(value: unknown, { $ref, type, items, minItems = 0 }: Schema): boolean {
  if ($ref) return fits(value, resolve($ref));
  if (items)
    return (
      Array.isArray(value) && value.length >= minItems && value.every((item) => fits(item, items))
    );
  // JavaScript has one type for JSON Schema's integers and numbers.
  const found = value === null ? "null" : typeof value;
  return type!.includes(found) || (found === "number" && type!.includes("integer"));
}

/** An event that cannot be read is listed on `tick`. */
export function readEvent(value: unknown, tick: number): FightEvent {
  const sent = isObject(value) ? value : {};
  const schema = EVENT_SCHEMAS.get(sent.type);
  const { properties = { type: { type: "string" } }, required = ["type"] } = schema ?? {};
  const faults = Object.keys(properties).filter((field) =>
    sent[field] === undefined ? required.includes(field) : !fits(sent[field], properties[field]!),
  );
  return schema && faults.length === 0
    ? (value as FightEvent)
    : { tick, type: "unreadable", sent, faults };
}

/** A test for `filter` and `find` that keeps the events of one type. */
export function isOfType<Type extends EventType>(type: Type) {
  return (event: FightEvent): event is EventOf<Type> => event.type === type;
}

/** The number of the cast that caused an event, if a cast did. Release 1.0.0 stored none. */
export const castOf = (event: FightEvent): number | undefined =>
  ("cast" in event && event.cast) || undefined;

/** The number that a hit shares with its damage. */
export const hitOf = (event: FightEvent): number | undefined =>
  "hit" in event ? event.hit : undefined;

/** The damage that was left over when hp ran out. Release 1.0.0 did not store it. */
export const overkillOf = ({ overkill, hp, amount, absorbed, hp_lost }: EventOf<"damage">) =>
  overkill ?? (hp > 0 ? 0 : Math.round(1000 * (amount - absorbed - hp_lost)) / 1000);
