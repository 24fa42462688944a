import type { ReactNode } from "react";

import {
  getAt,
  listOf,
  objectOf,
  setAt,
  textOf,
  type Json,
  type JsonObject,
  type Path,
} from "../../api/json";
import { KIND } from "../../api/kinds";
import { useUsers } from "../../api/references";
import { capital } from "../../ui/format";
import type { Draft } from "../model/Draft";
import type { Finding } from "../model/findings";
import { Users } from "../Users";
import { BotSummary, LEARNED_FIELDS } from "./BotSummary";
import { FormContext, type FormScope } from "./context";
import { Fields, FindingsAt } from "./Fields";
import type { Format } from "./format";
import "./form.css";

export interface FormProps {
  draft: Draft;
  format: Format;
  library: JsonObject;
  findings: Finding[];
  /** The definition after one of its fields is set, where more than that field changes. */
  withField?: (definition: JsonObject, path: Path, value: Json | undefined) => JsonObject;
}

/** Has the forms inside it edit the draft. */
export function DraftForm({
  draft,
  library,
  findings,
  withField = (definition, path, value) => objectOf(setAt(definition, path, value)),
  suggestions = [],
  children,
}: FormProps & { suggestions?: string[]; children: ReactNode }) {
  // Each keystroke starts again from before the typing, so that "1" on the way to "12" leaves no trace.
  const set: FormScope["set"] = (path, value, gesture) =>
    draft.edit(withField(draft.valueBefore(gesture), path, value), gesture);
  return (
    <FormContext
      value={{
        kind: draft.address.kind,
        definition: draft.value,
        library,
        findings,
        unsaved: draft.dirty,
        suggestions,
        set,
      }}
    >
      {children}
    </FormContext>
  );
}

/** All of a definition's fields, and what uses it. */
export function DefinitionForm({ omit, ...props }: FormProps & { omit?: string[] }) {
  const { draft, format } = props;
  const { address } = draft;
  const actors = listOf(draft.value.actors).flatMap((actor) => textOf(getAt(actor, ["id"])) ?? []);
  const title = capital(KIND[address.kind].noun);
  const isBot = address.kind === "bots";
  const users = useUsers(address).data ?? [];
  return (
    <DraftForm {...props} suggestions={actors}>
      <h2 className="form-title">{title}</h2>
      <FindingsAt path={[]} />
      {isBot && <BotSummary bot={draft.value} />}
      <Fields
        spec={format[address.kind]}
        path={[]}
        value={draft.value}
        label={title}
        omit={isBot ? LEARNED_FIELDS : omit}
        spread
      />
      {users.length > 0 && (
        <>
          <h2 className="form-title apart">Used by</h2>
          <Users users={users} />
        </>
      )}
    </DraftForm>
  );
}
