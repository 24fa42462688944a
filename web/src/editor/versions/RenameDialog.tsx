import { fetchStored, remove, save, useLibrary, type Address } from "../../api/library";
import { NameDialog } from "../../library/NameDialog";
import { href, navigate } from "../../shell/route";
import { count } from "../../ui/format";
import { toast } from "../../ui/toasts";
import { useFormat } from "../form/format";
import { Draft } from "../model/Draft";
import { usersOf, withRenamed } from "./references";

export function RenameDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const { address } = draft;
  const format = useFormat().data!;
  const users = usersOf(format, useLibrary().data!, address);

  /** The old id goes last, so wherever this stops, every reference still leads somewhere. */
  async function rename(id: string) {
    if (id === address.id) return;
    const stored = await fetchStored(address);
    if (!stored || stored.revision !== draft.base?.revision)
      throw new Error("Someone else has changed it. Settle that first.");
    const renamed: Address = { ...address, id };
    const value = withRenamed(format, address.kind, stored.value, address, id);
    const { revision } = await save(renamed, value, null);
    for (const user of users) {
      const old = await fetchStored(user);
      if (old)
        await save(user, withRenamed(format, user.kind, old.value, address, id), old.revision);
    }
    await remove(address, stored.revision);
    Draft.of(renamed, { value, revision })?.edit(
      withRenamed(format, address.kind, draft.value, address, id),
    );
    Draft.forget(address);
    navigate(href(address.kind, id), { replace: true });
    toast(
      `Renamed to ${id}${users.length > 0 ? `, also in ${count(users.length, "other definition")}` : ""}.`,
    );
  }

  return (
    <NameDialog
      title="Rename"
      action="Rename"
      initial={address.id}
      help={`${users.length > 0 ? `It changes in ${users.map(({ id }) => id).join(", ")} too. ` : ""}Its history stays under the old id.`}
      onSubmit={rename}
      onClose={onClose}
    />
  );
}
