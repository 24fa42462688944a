import { freeName, type JsonObject } from "../api/json";
import { KIND, type Kind } from "../api/kinds";
import { idsOf, save, useLibrary } from "../api/library";
import { href, navigate } from "../shell/route";
import { NameDialog } from "./NameDialog";
import { starterOf } from "./starters";

interface CreateDialogProps {
  kind: Kind;
  /** The id that is offered. */
  wanted?: string;
  /** What to copy, in place of a fresh start. */
  copy?: JsonObject;
  onClose: () => void;
}

/** Stores a new definition and opens it. */
export function CreateDialog({ kind, wanted, copy, onClose }: CreateDialogProps) {
  const library = useLibrary().data ?? {};
  const { noun } = KIND[kind];
  async function create(id: string) {
    await save({ kind, id }, copy ?? starterOf(kind, library), null);
    navigate(href(kind, id));
  }
  return (
    <NameDialog
      title={copy ? `Duplicate this ${noun}` : `New ${noun}`}
      action={copy ? "Duplicate" : "Create"}
      initial={freeName(wanted ?? `new_${noun.replace(" ", "_")}`, (id) =>
        idsOf(library, kind).includes(id),
      )}
      onSubmit={create}
      onClose={onClose}
    />
  );
}
