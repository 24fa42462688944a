import { useMutation } from "@tanstack/react-query";

import { KIND } from "../../api/kinds";
import { remove, type Stored } from "../../api/library";
import { useUsers } from "../../api/references";
import { href, navigate } from "../../shell/route";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { toast } from "../../ui/toasts";
import { Draft } from "../model/Draft";
import { Users } from "../Users";

interface DeleteDialogProps {
  draft: Draft;
  stored: Stored | null;
  onClose: () => void;
}

export function DeleteDialog({ draft, stored, onClose }: DeleteDialogProps) {
  const { address } = draft;
  const { kind, id } = address;
  const { data: users = [], isLoading, error } = useUsers(address);
  const removal = useMutation({
    mutationFn: async () => {
      if (stored) await remove(address, draft.base?.revision ?? stored.revision);
      Draft.forget(address);
      navigate(href(kind));
      toast(
        <>
          Deleted <bdi>{id}</bdi>. <a href={href(kind, id)}>Its history</a> can bring it back.
        </>,
      );
    },
  });
  const failure = removal.error ?? error;

  return (
    <Dialog
      title={`Delete the ${KIND[kind].noun} “${id}”?`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Keep it</Button>
          <Button
            variant="danger"
            disabled={isLoading || removal.isPending}
            onClick={() => removal.mutate()}
          >
            Delete
          </Button>
        </>
      }
    >
      <div className="stack">
        <p>
          Its saved revisions stay in its history.{draft.dirty && " Your unsaved edits do not."}
        </p>
        {users.length > 0 && (
          <Notice tone="warning">
            What uses it will not run without it: <Users users={users} />
          </Notice>
        )}
        {failure && <ErrorNotice error={failure} />}
      </div>
    </Dialog>
  );
}
