/** Writes a tune's values to the library. */
import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { fromPointer, getAt, objectOf, sameJson, setAt, type Json } from "../../api/json";
import type { Kind } from "../../api/kinds";
import { applyChanges, fetchStored, useLibrary, type Change } from "../../api/library";
import { Button } from "../../ui/Button";
import { Badge, ErrorNotice } from "../../ui/Notice";
import { Card } from "../../ui/Panel";
import type { DefinitionChanges } from "../types";
import { pointerName, valueText } from "../values";
import { Changes } from "./Changes";
import { useShown } from "./context";

const refusal = (reason: string) => new Error(`Nothing was changed. ${reason}`);
const said = (value: unknown) => (value === undefined ? "left out" : valueText(value));

/** The stored definition with its new values, provided that it still has the old ones. */
async function changeOf({ kind, id, fields }: DefinitionChanges[number]): Promise<Change> {
  const address = { kind: kind as Kind, id };
  const stored = await fetchStored(address);
  if (!stored) throw refusal(`The library has no ${kind} / ${id}.`);
  let definition: Json = stored.value;
  for (const field of fields) {
    const path = fromPointer(field.pointer).slice(2);
    const now = getAt(stored.value, path);
    if (!sameJson(now, field.old as Json))
      throw refusal(
        `In the library, ${pointerName(field.pointer)} is ${said(now)}, and in this tune it was ` +
          `${said(field.old)}. Tune it again for the library as it is now.`,
      );
    definition = setAt(definition, path, field.new as Json);
  }
  return { ...address, revision: stored.revision, definition: objectOf(definition) };
}

export function Apply({ changes, reached }: { changes: DefinitionChanges; reached: boolean }) {
  const { overrides, pack } = useShown().study.request;
  const library = useLibrary().data;
  const apply = useMutation({
    mutationFn: async () => applyChanges(await Promise.all(changes.map(changeOf))),
  });
  const applied = changes.every(({ fields }) =>
    fields.every((field) =>
      sameJson(getAt(library, fromPointer(field.pointer)), field.new as Json),
    ),
  );
  const action = applied ? (
    <Badge tone="good">The library has these values</Badge>
  ) : (
    <Button
      variant={reached ? "primary" : undefined}
      icon={Check}
      once
      disabled={apply.isPending}
      onClick={() => apply.mutate()}
    >
      Apply to the library
    </Button>
  );
  return (
    <Card title="What those values change" actions={action}>
      {apply.error && !applied && <ErrorNotice error={apply.error} />}
      <Changes changes={changes} />
      {(pack || Object.keys(objectOf(overrides)).length > 0) && (
        <p className="padded muted">
          The tune also ran with {pack ? "definitions" : "overrides"} of its own. They are not
          applied, and without them the win rate may differ.
        </p>
      )}
    </Card>
  );
}
