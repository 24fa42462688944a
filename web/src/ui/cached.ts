interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value that a Map or a WeakMap has for a key. If it has none, `create` makes and adds one. */
export function cached<Key, Value>(
  cache: Cache<Key, Value>,
  key: Key,
  create: () => NoInfer<Value>,
): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = create()));
  return value;
}
