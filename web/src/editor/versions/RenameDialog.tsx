import { useLibrary } from "../../api/library";
import { NameDialog } from "../../library/NameDialog";
import { href, navigate } from "../../shell/route";
import { count } from "../../ui/format";
import { toast } from "../../ui/toasts";
import { useFormat } from "../form/format";
import type { Draft } from "../model/Draft";
import { changedBy, renamingOf } from "./references";
import { rename } from "./rename";

export function RenameDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const { address } = draft;
  const format = useFormat().data!;
  const library = useLibrary().data!;
  const users = changedBy(format, library, renamingOf(format, library, address));

  async function submit(id: string) {
    if (id === address.id) return;
    const others = await rename(format, draft, id);
    navigate(href(address.kind, id), { replace: true });
    toast(`Renamed to ${id}${others > 0 ? `, also in ${count(others, "other definition")}` : ""}.`);
  }

  return (
    <NameDialog
      title="Rename"
      action="Rename"
      initial={address.id}
      help={`${users.length > 0 ? `It changes in ${users.map(({ id }) => id).join(", ")} too. ` : ""}Its history stays under the old id.`}
      onSubmit={submit}
      onClose={onClose}
    />
  );
}
