/** The served JSON Schema, read into what forms need to know of each value. */

import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../../api/client";
import { isObject, type Json, type JsonObject } from "../../api/json";
import { KINDS, type Kind } from "../../api/kinds";
import { cached } from "../../ui/cached";

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string | string[];
  description?: string;
  default?: Json;
  const?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  minItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  propertyNames?: Schema;
  additionalProperties?: Schema;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  if?: Schema;
  then?: Schema;
  "x-widget"?: string;
  "x-reference"?: Kind;
  "x-discriminator"?: string;
  "x-choices"?: Record<string, string>;
  "x-only"?: Record<string, string[]>;
  "x-unit"?: string;
  "x-group"?: string;
}

interface Described {
  help?: string | undefined;
  fallback?: Json | undefined;
  unit?: string | undefined;
  /** The section of its form. */
  group?: string | undefined;
  /** A value that is within its range. */
  sample?: Json | undefined;
}

export interface ObjectSpec extends Described {
  widget: "object";
  fields: Map<string, Spec>;
  required: string[];
  /** Groups of fields. At least one of each must be given, and exactly one if it is `exclusive`. */
  alternatives: { names: string[]; exclusive: boolean }[];
  /** The fields that a field needs beside it. */
  needs: Record<string, string[]>;
}

/** An object whose fields depend on the value of its `key`. */
export interface VariantSpec extends Described {
  widget: "variant";
  key: string;
  /** The variant of an object that leaves the key out. */
  usual: string | undefined;
  variants: Map<string, ObjectSpec | VariantSpec>;
}

type Simple<Widget> = Widget extends string ? { widget: Widget } : never;

export type Spec = Described &
  (
    | Simple<
        | "text"
        | "number"
        | "expression"
        | "frame"
        | "actor"
        | "bone"
        | "names"
        | "boolean"
        | "json"
        | "display"
      >
    | { widget: "choice"; options: string[] }
    | { widget: "choices"; options: string[] }
    | { widget: "vector"; axes: string[] }
    | { widget: "reference"; kind: Kind; inline: Spec | undefined }
    | { widget: "list"; entry: Spec; fewest: number }
    | { widget: "map"; entry: Spec; known: Map<string, Spec>; required: string[] }
    | ObjectSpec
    | VariantSpec
  );

export type SpecOf<Widget> = Extract<Spec, { widget: Widget }>;
export type Format = Record<Kind, ObjectSpec>;

/** The unit of a duration: frames or ticks, by the definition that it stands in. */
export const CLOCK = "clock";
export const ANY_JSON = { widget: "json" } as const;
/** What separates the names in one box: the comma of a Latin, Chinese, Japanese or Arabic keyboard. */
export const COMMAS = /[,，、،]/;

const AXES: Record<string, string[]> = {
  offset: ["right", "up", "forward"],
  size: ["width", "height", "depth"],
  stick: ["x", "z"],
};
const COMPUTED = ["constant", "expression", "duration", "condition"];

class Reader {
  /** The format is recursive: a hit has effects, and an effect may be a hit. */
  private readonly read = new Map<Schema, Spec>();
  /** Fields are filled in last, by when every definition that they lead to has its Spec. */
  private readonly pending: (() => void)[] = [];

  constructor(private readonly root: Schema) {}

  format(): Format {
    const entries = KINDS.map((kind) => [
      kind,
      this.spec(this.root.properties![kind]!.additionalProperties!),
    ]);
    for (const fill of this.pending) fill();
    return Object.fromEntries(entries) as Format;
  }

  private spec(schema: Schema, name = ""): Spec {
    const { description, minimum = 0, maximum = Infinity } = schema;
    const choices = Object.entries(schema["x-choices"] ?? {}).map(
      ([choice, help]) => ` ${choice}: ${help}`,
    );
    const spec = schema.$ref ? this.definition(schema.$ref) : this.shape(schema, name);
    return {
      ...spec,
      help: description === undefined ? spec.help : description + choices.join(""),
      fallback: schema.default,
      unit: schema["x-widget"] === "duration" ? CLOCK : schema["x-unit"],
      group: schema["x-group"],
      sample: schema["x-widget"] === "condition" ? true : Math.min(Math.max(1, minimum), maximum),
    };
  }

  private definition(link: string): Spec {
    const schema = this.root.$defs![link.split("/").at(-1)!]!;
    return cached(this.read, schema, () => this.spec(schema));
  }

  private shape(schema: Schema, name: string): Spec {
    const widget = schema["x-widget"] ?? "";
    const kind = schema["x-reference"];
    const types = [schema.type].flat();
    if (kind) {
      const link = schema.anyOf?.find((choice) => choice.$ref);
      return { widget: "reference", kind, inline: link && this.spec(link) };
    }
    if (COMPUTED.includes(widget)) return { widget: "expression" };
    if (widget === "frame" || widget === "actor" || widget === "bone" || widget === "json")
      return { widget };
    if (widget === "tags") return { widget: "names" };
    if (widget === "flags")
      return { widget: "choices", options: Object.keys(schema["x-choices"] ?? {}) };
    if (widget === "vector") return { widget, axes: AXES[name] ?? ["x", "y", "z"] };
    if (widget === "map") return this.map(schema);
    if (schema.enum) return { widget: "choice", options: schema.enum };
    if (schema.items)
      return { widget: "list", entry: this.spec(schema.items), fewest: schema.minItems ?? 0 };
    if (schema.properties || schema.oneOf) return this.record(schema);
    if (types.includes("string")) return { widget: "text" };
    if (types.includes("boolean")) return { widget: "boolean" };
    return types.includes("number") || types.includes("integer") ? { widget: "number" } : ANY_JSON;
  }

  private map({
    additionalProperties,
    properties = {},
    propertyNames,
    required = [],
  }: Schema): Spec {
    const entry = this.spec(additionalProperties ?? {});
    const known = new Map(
      Object.entries(properties).map(([name, schema]) => [name, this.spec(schema)]),
    );
    for (const name of propertyNames?.enum ?? []) known.set(name, entry);
    return { widget: "map", entry, known, required };
  }

  private record(schema: Schema): ObjectSpec | VariantSpec {
    const tag = schema["x-discriminator"];
    if (tag) {
      const variants = schema.oneOf!.map(
        (each) =>
          [
            each.properties![tag]!.const!,
            { ...this.record(each), help: each.description },
          ] as const,
      );
      return { widget: "variant", key: tag, usual: undefined, variants: new Map(variants) };
    }
    const key = Object.values(schema.properties!).flatMap((field) =>
      Object.keys(field["x-only"] ?? {}),
    )[0];
    const chooser = key === undefined ? undefined : schema.properties![key];
    if (key === undefined || !chooser) return this.object(schema, undefined);
    const variants = chooser.enum!.map(
      (choice) =>
        [choice, { ...this.object(schema, choice), help: chooser["x-choices"]?.[choice] }] as const,
    );
    return {
      widget: "variant",
      key,
      usual: chooser.default as string | undefined,
      variants: new Map(variants),
    };
  }

  /** With a `choice`, only the fields that go with it. */
  private object(schema: Schema, choice: string | undefined): ObjectSpec {
    const rules = schema.allOf ?? [];
    const goesWith = (choices: (string[] | undefined)[]) =>
      choices.every((names) => names?.includes(choice ?? ""));
    const conditional = rules.filter(
      (rule) => rule.if && goesWith(Object.values(rule.if.properties!).map((test) => test.enum)),
    );
    const fields = new Map<string, Spec>();
    this.pending.push(() => {
      for (const [name, field] of Object.entries(schema.properties!)) {
        if (!goesWith(Object.values(field["x-only"] ?? {}))) continue;
        const wearsModel = name === "display" && schema === this.root.$defs!.character;
        fields.set(name, {
          ...this.spec(field, name),
          ...(wearsModel && { widget: "display", group: schema.properties!.height?.["x-group"] }),
        });
      }
    });
    return {
      widget: "object",
      fields,
      required: [
        ...(schema.required ?? []),
        ...conditional.flatMap((rule) => rule.then?.required ?? []),
      ],
      alternatives: rules
        .filter((rule) => rule.oneOf ?? rule.anyOf)
        .map(({ oneOf, anyOf }) => ({
          names: (oneOf ?? anyOf)!.flatMap((one) => one.required ?? []),
          exclusive: oneOf !== undefined,
        })),
      needs: schema.dependentRequired ?? {},
    };
  }
}

export function useFormat() {
  return useQuery({
    queryKey: ["format"],
    queryFn: async () => new Reader(await unwrap(api.GET("/v1/schema.json"))).format(),
    staleTime: Infinity,
    structuralSharing: false,
  });
}

/** The choices that an object makes, and the fields that they leave it; none after an unknown choice. */
export function resolve(
  spec: ObjectSpec | VariantSpec | undefined,
  object: JsonObject,
): { choices: VariantSpec[]; own: ObjectSpec | undefined } {
  if (spec?.widget !== "variant") return { choices: [], own: spec };
  const { choices, own } = resolve(
    spec.variants.get((object[spec.key] ?? spec.usual) as string),
    object,
  );
  return { choices: [spec, ...choices], own };
}

/** Whether a value is of the type that its control can show without loss. */
export function fits(spec: Spec, value: Json): boolean {
  const isPlain = (each: Json) => typeof each !== "object" || each === null;
  switch (spec.widget) {
    case "object":
    case "variant":
    case "map":
      return isObject(value);
    case "list":
      return Array.isArray(value);
    case "vector":
      return Array.isArray(value) && value.length === spec.axes.length && value.every(isPlain);
    case "names":
      return (
        Array.isArray(value) &&
        value.every(
          (name) => typeof name === "string" && !COMMAS.test(name) && name === name.trim(),
        )
      );
    case "choices":
      return [value].flat().every((name) => spec.options.includes(name as string));
    case "reference":
      return typeof value === "string" || (spec.inline !== undefined && isObject(value));
    case "boolean":
      return typeof value === "boolean";
    case "json":
    case "display":
      return true;
    default:
      return isPlain(value);
  }
}

/** What the tracks show of a skill. */
export function skillParts({ skills: { fields } }: Format) {
  const entryOf = (name: string) => (fields.get(name) as SpecOf<"list" | "map">).entry;
  return {
    item: entryOf("timeline") as VariantSpec,
    phase: entryOf("phases") as ObjectSpec,
    marker: entryOf("markers"),
  };
}

/** Whether items of this type may span frames. */
export function isWindowType(format: Format, type: Json | undefined): boolean {
  return resolve(skillParts(format).item, { type: type ?? null }).own?.fields.has("from") ?? false;
}
