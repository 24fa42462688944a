import { Observable } from "../ui/observable";
import { firstIndex } from "./search";
import { TickStore } from "./TickStore";
import type { FightEvent, Result, Setting, StreamMessage, Tick, TickState } from "./types";

/** One fight, as far as it has arrived. It only ever grows. */
export class Recording extends Observable {
  readonly events: FightEvent[] = [];
  /** The stream's other messages, such as forecasts, in order of arrival. */
  readonly messages: StreamMessage[] = [];
  result: Result | null = null;
  readonly #states = new TickStore();
  #notifying = false;

  constructor(
    readonly setting: Setting,
    /** Each character's `display`, by its key in the setting. */
    readonly displays: Record<string, unknown> = {},
  ) {
    super();
  }

  static whole(
    setting: Setting,
    ticks: Tick[],
    result: Result,
    displays?: Record<string, unknown>,
  ): Recording {
    const recording = new Recording(setting, displays);
    for (const tick of ticks) recording.append(tick);
    recording.finish(result);
    return recording;
  }

  /** How many ticks have arrived. */
  get length(): number {
    return this.#states.length;
  }

  tick(tick: number): TickState | undefined {
    return this.#states.at(tick);
  }

  /** The events from one tick to another, both included. */
  eventsBetween(from: number, to: number): FightEvent[] {
    return this.events.slice(
      firstIndex(this.events, (event) => event.tick >= from),
      firstIndex(this.events, (event) => event.tick > to),
    );
  }

  append({ events, ...state }: Tick): void {
    this.#states.push(state);
    for (const event of events) this.events.push(event);
    this.#changed();
  }

  note(message: StreamMessage): void {
    this.messages.push(message);
    this.#changed();
  }

  finish(result: Result): void {
    this.result = result;
    this.#changed();
  }

  /** Thousands of ticks can arrive in a second; listeners hear once for each drawn frame. */
  #changed(): void {
    if (this.#notifying) return;
    this.#notifying = true;
    requestAnimationFrame(() => {
      this.#notifying = false;
      this.notify();
    });
  }
}
