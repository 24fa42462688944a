import { useMutation } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";

import { ApiError } from "../api/problem";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { ErrorNotice } from "../ui/Notice";

interface NameDialogProps {
  title: string;
  action: string;
  initial: string;
  help?: ReactNode;
  /** The dialog stays open, with the cause, if this fails. */
  onSubmit: (id: string) => Promise<unknown>;
  onClose: () => void;
}

const LONGEST_ID = 128;

/** A space at either end is invisible, so two different names would look the same. */
export function spaceFault(name: string): string | undefined {
  if (name === name.trim()) return undefined;
  return name.trim() ? "It cannot start or end with a space." : "It cannot be only spaces.";
}

/** An id goes into an address, so what cannot stand in one is caught before it is sent. */
function faultOf(id: string): string | undefined {
  if (/[/\p{Cc}]/u.test(id)) return "An id cannot hold a slash or a control character.";
  if (id === "." || id === "..") return `An id cannot be “${id}”.`;
  return [...id].length > LONGEST_ID
    ? `An id has at most ${LONGEST_ID} characters.`
    : spaceFault(id);
}

/** Asks for a definition's id. */
export function NameDialog({ title, action, initial, help, onSubmit, onClose }: NameDialogProps) {
  const form = useId();
  const [id, setId] = useState(initial);
  const submit = useMutation({ mutationFn: onSubmit, onSuccess: onClose });
  const taken = submit.error instanceof ApiError && submit.error.status === 412;
  const fault = faultOf(id) ?? (taken ? "That id is taken. Choose another." : undefined);

  return (
    <Dialog
      title={title}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            type="submit"
            form={form}
            disabled={!id || !!fault || submit.isPending}
          >
            {action}
          </Button>
        </>
      }
    >
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate(id);
        }}
      >
        <Field
          label="Id"
          error={fault}
          help={help ?? "In any script, such as heavy_slash, 236+K or 旋风斩."}
        >
          <input
            value={id}
            dir="auto"
            spellCheck={false}
            onFocus={(event) => event.target.select()}
            onChange={(event) => {
              setId(event.target.value);
              submit.reset();
            }}
          />
        </Field>
        {submit.error && !taken && <ErrorNotice error={submit.error} />}
      </form>
    </Dialog>
  );
}
