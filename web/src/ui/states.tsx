import type { UseQueryResult } from "@tanstack/react-query";
import { FileQuestion, LoaderCircle, RotateCw, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { isMissing, messageOf } from "../api/problem";
import { Button } from "./Button";
import { ErrorNotice } from "./Notice";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, children }: EmptyProps) {
  return (
    <div className="state">
      {Icon && <Icon aria-hidden />}
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div className="state loading" role="status">
      <LoaderCircle className="spin" aria-hidden />
      {label}…
    </div>
  );
}

export function Failed({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  return (
    <div className="state">
      <ErrorNotice error={error} />
      {onRetry && (
        <Button icon={RotateCw} onClick={onRetry}>
          Try again
        </Button>
      )}
    </div>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}

/** A query's data, or its loading or error state. Data outlasts a refresh that gets no answer. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (isMissing(query.error))
    return (
      <Empty icon={FileQuestion} title={messageOf(query.error)}>
        It may have been deleted.
      </Empty>
    );
  if (query.data !== undefined) return children(query.data);
  if (query.isError) return <Failed error={query.error} onRetry={() => void query.refetch()} />;
  return <Loading />;
}
