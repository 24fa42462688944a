import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, IconButton } from "./Button";
import { Dialog } from "./Dialog";
import { ErrorNotice } from "./Notice";

interface DeleteButtonProps {
  what: string;
  onDelete: () => Promise<void>;
  /** What else the person should know first. */
  children?: ReactNode;
}

/** A button that removes something for good, once the person has confirmed it. */
export function DeleteButton({ what, onDelete, children }: DeleteButtonProps) {
  const [asking, setAsking] = useState(false);
  const removal = useMutation({ mutationFn: onDelete });
  const close = () => setAsking(false);
  return (
    <>
      <IconButton icon={Trash2} label={`Delete this ${what}`} onClick={() => setAsking(true)} />
      {asking && (
        <Dialog
          title={`Delete this ${what}?`}
          onClose={close}
          footer={
            <>
              <Button onClick={close}>Keep it</Button>
              <Button
                variant="danger"
                disabled={removal.isPending}
                onClick={() => removal.mutate()}
              >
                Delete
              </Button>
            </>
          }
        >
          {removal.error ? (
            <ErrorNotice error={removal.error} />
          ) : (
            <div className="stack">
              <p>It cannot be brought back, and links to it stop working.</p>
              {children}
            </div>
          )}
        </Dialog>
      )}
    </>
  );
}
