/** The kinds of definition. `make reference` writes kinds.json from the schema's `x-kind`. */

import type { Schemas } from "./client";
import described from "./kinds.json";

export type Kind = Schemas["Kind"];

export const KIND: Record<
  Kind,
  { noun: string; purpose: string; durations: string; starter: object }
> = described;

export const KINDS = Object.keys(KIND) as Kind[];

export const isKind = (name: string): name is Kind => Object.hasOwn(KIND, name);
