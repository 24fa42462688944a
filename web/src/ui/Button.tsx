import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "quiet" | "danger";
  icon?: LucideIcon;
}

export function Button({ variant, icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${variant ?? ""} ${className ?? ""}`} {...rest}>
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
