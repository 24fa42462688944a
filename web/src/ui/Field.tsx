import { cloneElement, useId, type HTMLAttributes, type ReactElement, type ReactNode } from "react";

interface FieldProps {
  label: ReactNode;
  help?: ReactNode;
  error?: string;
  /** One control, which is given its id and description. */
  children: ReactElement<HTMLAttributes<HTMLElement>>;
}

export function Field({ label, help, error, children }: FieldProps) {
  const id = useId();
  const note = error ?? help;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        "aria-invalid": error ? true : undefined,
        "aria-describedby": note ? `${id}-note` : undefined,
      })}
      {note && (
        <small id={`${id}-note`} className={error ? "error" : undefined}>
          {note}
        </small>
      )}
    </div>
  );
}
