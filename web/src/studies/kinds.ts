/** The kinds of study and their requests' fields, as the service's OpenAPI document has them. */
import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import type { Json } from "../api/json";
import type { Kind } from "../api/kinds";
import { capital, words } from "../ui/format";
import type { StudyKind } from "./types";

interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  "x-default"?: Json;
  const?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  allOf?: Schema[];
  oneOf?: Schema[];
  "x-widget"?: string;
  "x-reference"?: Kind;
  "x-unit"?: string;
  /** Another field, which this one takes the place of. */
  "x-excludes"?: string;
}

export interface RequestField {
  path: string[];
  /** Set where the name means something else in this kind, so what is typed does not carry over. */
  onlyIn?: StudyKind;
  label: string;
  /** An `x-widget`, a JSON type, or one of `reference`, `references`, `choice`, `values` and `pack`. */
  control: string;
  required: boolean;
  schema: Schema;
}

export interface KindOfStudy {
  name: StudyKind;
  question: string;
  /** Fields that belong together, in the order of the form. */
  groups: RequestField[][];
}

function controlOf(schema: Schema): string {
  if (schema["x-widget"]) return schema["x-widget"];
  if (schema["x-reference"]) return "reference";
  if (schema.items?.["x-reference"]) return "references";
  if (schema.enum) return "choice";
  if (schema.$ref?.endsWith("/Pack")) return "pack";
  return schema.type === "object" ? "values" : String(schema.type);
}

function kindsIn(schemas: Record<string, Schema>): KindOfStudy[] {
  /** The members of an object within the request stand beside the request's own. */
  function fieldsOf(schema: Schema, within: string[] = []): RequestField[] {
    return Object.entries(schema.properties ?? {}).flatMap(([name, member]) => {
      const path = [...within, name];
      if (member.const) return [];
      if (member.properties) return fieldsOf(member, path);
      // The service needs no scenario where there is only one, but a form always names it.
      const required = name === "scenario" || !!schema.required?.includes(name);
      const label = capital(words(name));
      return { path, label, control: controlOf(member), required, schema: member };
    });
  }

  /** The fields of the shared schemas that a schema includes, which come before its own. */
  const includedIn = (schema: Schema): RequestField[] =>
    (schema.allOf ?? []).flatMap(({ $ref }) => {
      const part = schemas[$ref!.split("/").at(-1)!]!;
      return [...includedIn(part), ...fieldsOf(part)];
    });

  return schemas.StudyRequest!.oneOf!.map((kind) => {
    const shared = includedIn(kind);
    const name = kind.properties!.kind!.const as StudyKind;
    // A batch's thousands of runs would be far too many for each pairing of bots.
    const apart = (field: RequestField) =>
      name === "learn" && field.path[0] === "runs" ? { ...field, onlyIn: name } : field;
    return {
      name,
      question: kind.description!,
      groups: [
        shared.filter((field) => field.required),
        fieldsOf(kind).map(apart),
        shared.filter((field) => !field.required),
      ],
    };
  });
}

export function useStudyKinds() {
  return useQuery({
    queryKey: ["study kinds"],
    queryFn: async () => {
      const document = await unwrap(api.GET("/v1/openapi.json"));
      return kindsIn(
        (document as { components: { schemas: Record<string, Schema> } }).components.schemas,
      );
    },
    staleTime: "static",
  });
}

export const fieldsOfKind = (kinds: KindOfStudy[], name: string): RequestField[] =>
  kinds.find((kind) => kind.name === name)?.groups.flat() ?? [];

/** Whether the field's keys are JSON Pointers into the pack. */
export const isByPointer = ({ control }: RequestField): boolean =>
  ["values", "lists", "ranges"].includes(control);

/** These kinds have a page of their own in the navigation. The others share one. */
export const hasOwnPage = (kind: string): kind is StudyKind => kind === "combos" || kind === "diff";
