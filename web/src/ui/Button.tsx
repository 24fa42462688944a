import type { LucideIcon } from "lucide-react";
import type { ComponentProps, KeyboardEvent } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** A double click, or Enter held down, is one press. */
  once?: boolean;
}

const ONCE: ComponentProps<"button"> = {
  onClickCapture(event) {
    if (event.detail <= 1) return;
    event.preventDefault();
    event.stopPropagation();
  },
  onKeyDown: ignoreHeldEnter,
};

/** For a form or a button whose action is to happen once for each press. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}

export function Button({ variant, icon: Icon, once, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${variant ?? ""} ${className ?? ""}`}
      {...(once && ONCE)}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  shortcut,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string; shortcut?: string }) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return <Button variant="quiet" className="icon" aria-label={label} title={title} {...rest} />;
}

/** What both a key and a button do. Give the result to `useKeys` and to a `CommandButton`. */
export function command(keys: string | string[], label: string, icon: LucideIcon, run: () => void) {
  return { keys: [keys].flat(), label, icon, run };
}

type CommandButtonProps = ButtonProps & { command: ReturnType<typeof command>; label?: string };

export function CommandButton({ command, ...rest }: CommandButtonProps) {
  const { icon, label, keys, run } = command;
  return <IconButton icon={icon} label={label} shortcut={keys[0]} onClick={run} {...rest} />;
}
