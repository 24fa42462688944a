import { createContext, use } from "react";

import type { Json, JsonObject, Path } from "../../api/json";
import type { Kind } from "../../api/kinds";
import type { Finding } from "../model/findings";
import type { Spec } from "./format";

export interface FormScope {
  /** The kind of the definition that the fields are in, which may be an inline one. */
  kind: Kind;
  /** All that is being edited. A field's path starts here. */
  definition: JsonObject;
  library: JsonObject;
  findings: Finding[];
  unsaved: boolean;
  /** The definition's own names: a skill's for its frames, or a scenario's for its actors. */
  suggestions: string[];
  /** `undefined` removes. Changes in a row with the same `gesture` undo as one. */
  set: (path: Path, value: Json | undefined, gesture?: string) => void;
}

export const FormContext = createContext<FormScope | null>(null);

export const useForm = () => use(FormContext)!;

/** One value in a form. */
export interface Slot<Of extends Spec = Spec> {
  spec: Of;
  path: Path;
  value: Json | undefined;
  label: string;
  /** The value is in a list or a map, so emptying its text must not remove it. */
  pinned?: boolean;
}
