import { objectOf } from "../../api/json";
import type { Stored } from "../../api/library";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import type { Draft } from "../model/Draft";
import { mergeChanges } from "../model/merge";
import { Difference } from "./Difference";

interface ConflictDialogProps {
  draft: Draft;
  /** Null if the definition has been deleted. */
  theirs: Stored | null;
  onSave: () => void;
  onClose: () => void;
}

export function ConflictDialog({ draft, theirs, onSave, onClose }: ConflictDialogProps) {
  const merged = theirs ? mergeChanges(draft.base?.value, draft.value, theirs.value) : undefined;
  function settle(value = draft.value) {
    draft.edit(value);
    draft.rebase(theirs);
    onClose();
  }

  return (
    <Dialog
      title={theirs ? "Someone else has saved a change" : "Someone else has deleted this"}
      width={900}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Decide later</Button>
          <span className="grow" />
          {theirs && <Button onClick={() => settle(theirs.value)}>Take theirs</Button>}
          <Button
            variant={merged === undefined ? "primary" : undefined}
            onClick={() => {
              settle();
              onSave();
            }}
          >
            Save mine
          </Button>
          {merged !== undefined && (
            <Button variant="primary" onClick={() => settle(objectOf(merged))}>
              Combine both
            </Button>
          )}
        </>
      }
    >
      <div className="stack">
        <p className="muted">
          Nothing is lost either way: their version stays in the history, and Undo brings yours
          back.
          {merged !== undefined &&
            " The two changes touch different fields, so they can be combined for you to review and save."}
        </p>
        <Difference
          left={{
            title: theirs ? `Theirs: revision ${theirs.revision}` : "Theirs: deleted",
            value: theirs?.value,
          }}
          right={{ title: "Mine: unsaved", value: draft.value }}
        />
      </div>
    </Dialog>
  );
}
