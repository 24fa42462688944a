/** The kinds of definition, as the OpenAPI document describes them. */

import { components } from "../../../build/openapi.json";
import type { Schemas } from "./client";

export type Kind = Schemas["Kind"];

export const KIND: Record<
  Kind,
  { noun: string; purpose: string; durations: string; starter: object }
> = components.schemas.Kind["x-kinds"];

export const KINDS = Object.keys(KIND) as Kind[];

export const isKind = (name: string): name is Kind => Object.hasOwn(KIND, name);
