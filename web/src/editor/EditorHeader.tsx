/** The editor's title, and the commands that act on the whole definition. */

import { useMutation } from "@tanstack/react-query";
import { Copy, History, PencilLine, Redo2, Trash2, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";

import { fetchStored, learnStored, save, type Stored } from "../api/library";
import { ApiError, messageOf } from "../api/problem";
import { CreateDialog } from "../library/CreateDialog";
import { href } from "../shell/route";
import { Button, command, CommandButton, IconButton } from "../ui/Button";
import { capital, count } from "../ui/format";
import { useKeys } from "../ui/keys";
import { Badge, Notice } from "../ui/Notice";
import { toast } from "../ui/toasts";
import type { Draft } from "./model/Draft";
import { ConflictDialog } from "./versions/ConflictDialog";
import { DeleteDialog } from "./versions/DeleteDialog";
import { HistoryDialog } from "./versions/HistoryDialog";
import { RenameDialog } from "./versions/RenameDialog";

interface EditorHeaderProps {
  draft: Draft;
  stored: Stored | null;
  children: ReactNode;
}

const UNKEPT = {
  "no room": "This browser has no room to keep your unsaved edits. Save before you leave the page.",
  "another tab":
    "Another tab has other unsaved edits of this, and the browser keeps only the latest. Save before you leave the page.",
};

function useSave(draft: Draft, onConflict: () => void) {
  return useMutation({
    mutationFn: async () => {
      const { address, value, base, history } = draft;
      if (history.present.unreadable !== undefined)
        throw new Error("The JSON cannot be read. Mend it, or undo.");
      try {
        const { revision } = await save(address, value, base?.revision ?? null);
        draft.rebase({ value, revision });
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 412)) throw error;
        const theirs = await fetchStored(address);
        await learnStored(address, theirs);
        // The newer revision may be this very save, if its first reply was lost.
        draft.follow(theirs);
        if (draft.dirty) onConflict();
      }
    },
    onError: (error) => {
      const errors = error instanceof ApiError ? error.problem.errors?.length : undefined;
      toast(
        `Not saved. ${errors ? `It has ${count(errors, "error")} to mend.` : messageOf(error)}`,
        "danger",
      );
    },
  });
}

export function EditorHeader({ draft, stored, children }: EditorHeaderProps) {
  const { address, base, dirty, history } = draft;
  const [dialog, setDialog] = useState<
    "history" | "duplicate" | "rename" | "delete" | "conflict"
  >();
  const saving = useSave(draft, () => setDialog("conflict"));
  const close = () => setDialog(undefined);
  const outdated = dirty && !saving.isPending && !draft.isBasedOn(stored);

  const saveNow = () =>
    draft.inTurn(() => {
      if (outdated) setDialog("conflict");
      else if (draft.dirty && !saving.isPending) saving.mutate();
    });

  const showHistory = command("H", "History", History, () => setDialog("history"));
  const rename = command("F2", "Rename", PencilLine, () => base && setDialog("rename"));
  useKeys("Editor", [
    { keys: ["Mod+S"], label: "Save", run: saveNow, whileTyping: true },
    { keys: ["Mod+Z"], label: "Undo", run: () => draft.undo(), whileTyping: true },
    { keys: ["Mod+Shift+Z", "Mod+Y"], label: "Redo", run: () => draft.redo(), whileTyping: true },
    showHistory,
    rename,
  ]);

  return (
    <>
      <header className="toolbar page-title">
        <a className="muted" href={href(address.kind)}>
          {capital(address.kind)}
        </a>
        <span className="faint">/</span>
        <h1 className="ellipsis" dir="auto">
          {address.id}
        </h1>
        <span role="status" aria-label="Saved or not" className="row grow">
          {dirty ? <Badge tone="warning">Unsaved</Badge> : <Badge>Revision {base?.revision}</Badge>}
        </span>
        <div className="row tight">
          <IconButton
            icon={Undo2}
            label="Undo"
            shortcut="Ctrl+Z"
            disabled={history.past.length === 0}
            onClick={() => draft.undo()}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            shortcut="Ctrl+Shift+Z"
            disabled={history.future.length === 0}
            onClick={() => draft.redo()}
          />
          <hr />
          <CommandButton command={showHistory} />
          <IconButton icon={Copy} label="Duplicate" onClick={() => setDialog("duplicate")} />
          <CommandButton command={rename} disabled={!base} />
          <IconButton icon={Trash2} label="Delete" onClick={() => setDialog("delete")} />
        </div>
        {children}
        <Button
          variant="primary"
          title="Save (Ctrl+S)"
          disabled={!dirty || saving.isPending}
          onClick={saveNow}
        >
          Save
        </Button>
      </header>
      {outdated && (
        <Notice tone="warning" banner>
          Someone else has {stored ? `saved revision ${stored.revision}` : "deleted this"} while you
          were editing.{" "}
          <button type="button" className="link" onClick={() => setDialog("conflict")}>
            Compare the two
          </button>
        </Notice>
      )}
      {draft.unkept && (
        <Notice tone="warning" banner>
          {UNKEPT[draft.unkept]}
        </Notice>
      )}
      {dialog === "conflict" && (
        <ConflictDialog
          draft={draft}
          theirs={stored}
          onSave={() => saving.mutate()}
          onClose={close}
        />
      )}
      {dialog === "duplicate" && (
        <CreateDialog kind={address.kind} wanted={address.id} copy={draft.value} onClose={close} />
      )}
      {dialog === "rename" && <RenameDialog draft={draft} onClose={close} />}
      {dialog === "delete" && <DeleteDialog draft={draft} stored={stored} onClose={close} />}
      {dialog === "history" && (
        <HistoryDialog
          address={address}
          unsaved={dirty ? draft.value : undefined}
          onRestore={(value, revision) => {
            draft.edit(value);
            toast(
              `Revision ${revision} is back in the editor.${draft.dirty ? " Save to keep it." : ""}`,
            );
          }}
          onClose={close}
        />
      )}
    </>
  );
}
