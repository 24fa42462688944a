import { useQuery } from "@tanstack/react-query";

import { NameDialog } from "../../library/NameDialog";
import { href, navigate } from "../../shell/route";
import { count } from "../../ui/format";
import { toast } from "../../ui/toasts";
import type { Draft } from "../model/Draft";
import { rename } from "./rename";
import { planRenaming } from "./renaming";

export function RenameDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const { address } = draft;
  const { data: users = [] } = useQuery({
    queryKey: ["library", "renaming", address.kind, address.id],
    queryFn: async () => (await planRenaming(address, draft.base?.value)).users,
  });

  async function submit(id: string) {
    if (id === address.id) return;
    const others = await rename(draft, id);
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
