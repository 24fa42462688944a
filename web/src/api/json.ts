/** Definitions as plain JSON. Nothing here changes a value in place, so undo can keep old ones. */

/** An integer that a number cannot hold exactly is a bigint: see exact.ts. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function numberOf(value: Json | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** Keys are users' names, so `constructor` must not find Object's own. */
export function getAt(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((parent, key) => {
    if (Array.isArray(parent)) return parent[Number(key)];
    return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
  }, value);
}

/** Makes the parents that are missing. `undefined` removes the key or the list's entry. */
export function setAt(root: Json | undefined, path: Path, value: Json | undefined): Json {
  const [key, ...rest] = path;
  if (key === undefined) return value ?? null;
  const old = getAt(root, [key]);
  if (value === undefined && old === undefined) return root ?? {};
  const child = rest.length > 0 ? setAt(old, rest, value) : value;
  if (Array.isArray(root) || (typeof key === "number" && !isObject(root))) {
    const list = [...listOf(root)];
    if (child === undefined) list.splice(Number(key), 1);
    else list[Number(key)] = child;
    return list;
  }
  return child === undefined ? without(root, [String(key)]) : { ...objectOf(root), [key]: child };
}

export function without(value: Json | undefined, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(objectOf(value)).filter(([key]) => !keys.includes(key)));
}

/** Keeps the key's place among the others. */
export function renameKey(value: Json | undefined, from: string, to: string): JsonObject {
  return Object.fromEntries(
    Object.entries(objectOf(value)).map(([key, child]) => [key === from ? to : key, child]),
  );
}

/** The order of keys makes no difference. */
export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((entry, index) => sameJson(entry, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => sameJson(a[key], getAt(b, [key])))
  );
}

export function toPointer(path: Path): string {
  return path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

export function fromPointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => index < path.length && String(path[index]) === String(key));
}

/** `name`, or the first of `name_2`, `name_3`… that is free. */
export function freeName(name: string, taken: (name: string) => boolean): string {
  let candidate = name;
  for (let count = 2; taken(candidate); count++) candidate = `${name}_${count}`;
  return candidate;
}

/** Indents JSON, but keeps a short list of plain values, such as a position, on one line. */
export function formatJson(value: Json): string {
  // A JSON text holds no raw line break inside a string, so only real lists match.
  return JSON.stringify(value, null, 2).replace(
    /\[\n((?: *(?:"(?:[^"\\]|\\.)*"|[^\s"[\]{},]+),?\n)+) *\]/g,
    (whole, entries: string) => {
      const line = `[${entries.trim().replace(/\n */g, " ")}]`;
      return line.length <= 60 ? line : whole;
    },
  );
}
