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

/** The open page's address with some parameters changed. Null removes one. */
export function hrefWith(changes: Record<string, string | null>): string {
  const { section, id, params } = currentRoute();
  for (const [name, value] of Object.entries(changes))
    if (value === null) params.delete(name);
    else params.set(name, value);
  return href(section, id, Object.fromEntries(params));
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

export const currentRoute = (): Route => parse(location.hash);

export function onHashChange(listener: () => void) {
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
