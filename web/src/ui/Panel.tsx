import type { ReactNode } from "react";
import { Separator } from "react-resizable-panels";

interface TitledProps {
  title: string;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A titled part of a workspace, which fills its place and scrolls. */
export function Pane({ title, actions, className = "", children }: TitledProps) {
  return (
    <section className={`panel ${className}`} aria-label={title}>
      <header className="toolbar">
        <h2 className="grow ellipsis">{title}</h2>
        {actions}
      </header>
      <div className="scroll">{children}</div>
    </section>
  );
}

/** A titled part of a page that scrolls as a whole. */
export function Card({ title, actions, className = "", children }: TitledProps) {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <header>
        <h2 className="grow ellipsis">{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** Stands between two resizable panels. */
export const Splitter = () => <Separator className="splitter" />;
