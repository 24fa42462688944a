import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Schemas } from "../../api/client";
import type { JsonObject } from "../../api/json";
import { fetchStored, useRevisions, type Address } from "../../api/library";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/states";
import { Difference } from "./Difference";

type Revision = Schemas["Revision"];

interface HistoryDialogProps {
  address: Address;
  /** The edits that are not saved, if there are any. */
  unsaved?: JsonObject | undefined;
  onRestore: (value: JsonObject, revision: number) => void;
  onClose: () => void;
}

const titleOf = (entry: Revision | undefined) =>
  entry ? `Revision ${entry.revision}${entry.deleted ? ": deleted" : ""}` : "Nothing yet";

export function HistoryDialog({ address, unsaved, onRestore, onClose }: HistoryDialogProps) {
  const revisions = useRevisions(address);
  const list = revisions.data ?? [];
  /** The revision -1 stands for the unsaved edits. */
  const [index, setIndex] = useState(unsaved ? -1 : 0);
  const [chosen, previous] = [list[index], list[index + 1]];
  const values = useQuery({
    queryKey: ["revision", address.kind, address.id, previous?.revision, chosen?.revision],
    queryFn: () =>
      Promise.all(
        [previous, chosen].map(async (entry) =>
          entry && !entry.deleted ? (await fetchStored(address, entry.revision))?.value : undefined,
        ),
      ),
  });
  const restorable = values.data?.[1];

  const choice = (at: number, title: string, note: string) => (
    <label key={at}>
      <input
        type="radio"
        name="revision"
        className="visually-hidden"
        checked={at === index}
        onChange={() => setIndex(at)}
      />
      <b>{title}</b>
      <span className="muted">{note}</span>
    </label>
  );

  return (
    <Dialog
      title={`History of ${address.id}`}
      width={1040}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Close</Button>
          <Button
            variant="primary"
            disabled={!restorable || (index === 0 && !unsaved)}
            onClick={() => {
              onRestore(restorable!, chosen!.revision);
              onClose();
            }}
          >
            Restore this revision
          </Button>
        </>
      }
    >
      <div className="revisions">
        <Loaded query={revisions}>
          {() => (
            <>
              <div role="radiogroup" aria-label="Revisions">
                {unsaved && choice(-1, "Unsaved edits", "In this browser")}
                {list.map((entry, at) =>
                  choice(
                    at,
                    titleOf(entry),
                    new Date(entry.updated_at).toLocaleString(undefined, {
                      dateStyle: "medium",
                      timeStyle: "short",
                    }),
                  ),
                )}
              </div>
              <div className="scroll" tabIndex={0}>
                <Loaded query={values}>
                  {([before, after]) => (
                    <Difference
                      left={{ title: titleOf(previous), value: before }}
                      right={
                        chosen
                          ? { title: titleOf(chosen), value: after }
                          : { title: "Unsaved edits", value: unsaved }
                      }
                    />
                  )}
                </Loaded>
              </div>
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}
