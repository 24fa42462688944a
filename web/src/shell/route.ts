import { useEffect, useMemo, useSyncExternalStore } from "react";

/** `#/simulations/7?tick=131` is the section "simulations", the id "7" and one parameter. */
export interface Route {
  section: string;
  id: string | undefined;
  params: URLSearchParams;
}

export function href(section: string, id?: string | number, params?: Record<string, string>) {
  const path = id === undefined ? section : `${section}/${encodeURIComponent(id)}`;
  const query = new URLSearchParams(params).toString();
  return `#/${path}${query && `?${query}`}`;
}

export function navigate(to: string, { replace = false } = {}): void {
  if (replace) location.replace(to);
  else location.assign(to);
}

/** A link typed by hand may hold a bare "%". */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function parse(hash: string): Route {
  const [, section = "", id, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { section, id: id ? decode(id) : undefined, params: new URLSearchParams(query) };
}

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  return useMemo(() => parse(hash), [hash]);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Spar`;
  }, [title]);
}
