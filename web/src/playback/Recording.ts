import { Observable } from "../ui/observable";
import { Lanes } from "./Lanes";
import { firstIndex } from "./search";
import { TickStore } from "./TickStore";
import type { FightEvent, ForecastMessage, Result, Setting, Tick, TickState } from "./types";

const BULK_NOTICE_MS = 250;

/** One fight, as far as it has arrived. It only ever grows. */
export class Recording extends Observable {
  readonly events: FightEvent[] = [];
  /** Forecasts and their corrections, in order of arrival. */
  readonly messages: ForecastMessage[] = [];

  result: Result | null = null;
  /** How many ticks there will be; null while that is still open. */
  finalLength: number | null = null;
  /** Ticks come as fast as they can be read, so drawing each would only hold up the rest. */
  inBulk = false;
  private readonly store = new TickStore();
  private states: Pick<TickStore, "length" | "at"> = this.store;
  private sorted?: Lanes;
  private notifying = false;

  constructor(readonly setting: Setting) {
    super();
  }

  /** A preview. If `ticks` is only a span of the fight, the others have no state and no events. */
  static of(setting: Setting, ticks: Tick[], result: Result): Recording {
    const recording = new Recording(setting);
    const first = ticks[0]?.tick ?? 0;
    recording.states = { length: result.ticks, at: (tick) => ticks[tick - first] };
    for (const { events } of ticks) for (const event of events) recording.events.push(event);
    recording.finish(result);
    return recording;
  }

  /** Sorted when first asked for, which a preview never is. */
  get lanes(): Lanes {
    if (this.sorted) return this.sorted;
    this.sorted = new Lanes(this.setting);
    for (let tick = 0; tick < this.length; tick++) {
      const state = this.tick(tick);
      if (state) this.sorted.add(state, this.eventsBetween(tick, tick));
    }
    return this.sorted;
  }

  /** How many ticks have arrived. */
  get length(): number {
    return this.states.length;
  }

  tick(tick: number): TickState | undefined {
    return this.states.at(tick);
  }

  /** The events from one tick to another, both included. */
  eventsBetween(from: number, to: number): FightEvent[] {
    return this.events.slice(
      firstIndex(this.events, (event) => event.tick >= from),
      firstIndex(this.events, (event) => event.tick > to),
    );
  }

  append({ events, ...state }: Tick): void {
    this.store.push(state);
    this.sorted?.add(state, events);
    for (const event of events) this.events.push(event);
    this.changed();
  }

  note(message: ForecastMessage): void {
    this.messages.push(message);
    this.changed();
  }

  finish(result: Result): void {
    this.result = result;
    this.finalLength = this.length;
    this.notify();
  }

  /** Listeners hear once for each drawn frame at most. */
  private changed(): void {
    if (this.notifying) return;
    this.notifying = true;
    const notify = () => {
      this.notifying = false;
      this.notify();
    };
    if (this.inBulk) setTimeout(notify, BULK_NOTICE_MS);
    else requestAnimationFrame(notify);
  }
}
