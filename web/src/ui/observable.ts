import { useSyncExternalStore } from "react";

/** State that changes outside React, too often to pass through it. */
export class Observable {
  private readonly listeners = new Set<() => void>();

  /** Returns the function that ends the subscription. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  protected notify(): void {
    for (const listener of this.listeners) listener();
  }
}

export class Value<T> extends Observable {
  constructor(public current: T) {
    super();
  }

  set(value: T): void {
    this.current = value;
    this.notify();
  }
}

/** Renders again when `read` gives something else, so it must not build a new object. */
export function useObserved<S extends Observable, T>(source: S, read: (source: S) => T): T {
  return useSyncExternalStore(source.subscribe, () => read(source));
}

export const useValue = <T>(value: Value<T>): T => useObserved(value, (v) => v.current);
