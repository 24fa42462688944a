import { useMemo, type ReactNode } from "react";
import { Separator, useDefaultLayout } from "react-resizable-panels";
import { recall, remember } from "./storage";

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

/** For a Group: keeps the sizes that the person drags its panels to, and not those of a resized window. */
export function usePanelSizes(id: string) {
  const storage = useMemo(
    () => ({
      getItem: () => recall(`layout.${id}`),
      setItem: (_: string, sizes: string) => void remember(`layout.${id}`, sizes),
    }),
    [id],
  );
  return useDefaultLayout({ id, storage, onlySaveAfterUserInteractions: true });
}
