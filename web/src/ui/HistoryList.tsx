import type { InfiniteData, UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { moment } from "./format";
import { Failed, Loading } from "./states";

interface Made {
  id: string;
  created_at: string;
}

interface HistoryListProps<T extends Made> {
  label: string;
  query: UseInfiniteQueryResult<InfiniteData<{ items: T[] }>>;
  current: string | undefined;
  empty: string;
  describe: (item: T) => { link: string; title: string; detail: ReactNode; note?: string };
}

/** A sidebar's links to what has been run, newest first. */
export function HistoryList<T extends Made>({
  label,
  query,
  current,
  empty,
  describe,
}: HistoryListProps<T>) {
  const items = query.data?.pages.flatMap((page) => page.items);
  if (!items)
    return query.isError ? (
      <Failed error={query.error} onRetry={() => void query.refetch()} />
    ) : (
      <Loading />
    );
  if (items.length === 0) return <p className="padded faint">{empty}</p>;

  return (
    <nav className="history scroll" aria-label={label}>
      {items.map((item) => {
        const { link, title, detail, note } = describe(item);
        return (
          <a key={item.id} href={link} aria-current={item.id === current ? "page" : undefined}>
            <bdi className="ellipsis" title={title}>
              {title}
            </bdi>
            <time dateTime={item.created_at}>{moment(item.created_at)}</time>
            <small className="row">{detail}</small>
            {note && <small className="ellipsis numeric">{note}</small>}
          </a>
        );
      })}
      {query.hasNextPage && (
        <Button variant="quiet" onClick={() => void query.fetchNextPage()}>
          Show older ones
        </Button>
      )}
    </nav>
  );
}
