import { cached } from "../ui/cached";
import { Observable } from "../ui/observable";
import { castOf, hitOf, readEvent } from "./events";
import { applyForecast, type Forecast, type ForecastMessage } from "./forecasts";
import { Lanes } from "./Lanes";
import { firstIndex } from "./search";
import { TickStore } from "./TickStore";
import type { EventOf, FightEvent, Result, Setting, Tick, TickState } from "./types";

const BULK_NOTICE_MS = 250;

/** One fight, as far as it has arrived. A recording only ever grows. */
export class Recording extends Observable {
  readonly events: FightEvent[] = [];
  readonly warnings: EventOf<"warning">[] = [];
  /** The forecast of each cast, in the order of the casts. */
  readonly forecasts = new Map<string, Forecast>();

  /** The most ticks that any cue so far lasts. */
  longestCue = 0;
  result: Result | null = null;
  /** How many ticks the fight will have, or null while that is unknown. */
  finalLength: number | null = null;
  /** Ticks are arriving at full speed, so listeners are told less often. */
  inBulk = false;
  private readonly store = new TickStore();
  private states: Pick<TickStore, "length" | "at"> = this.store;
  private readonly byCast = new Map<number, FightEvent[]>();
  private readonly byHit = new Map<number, FightEvent[]>();
  private sorted?: Lanes;
  private notifying = false;

  constructor(readonly setting: Setting) {
    super();
  }

  /** A finished fight that has a state only for `ticks`: a preview's span, or none for a stored fight. */
  static of(setting: Setting, result: Result, events: FightEvent[], ticks: TickState[] = []) {
    const recording = new Recording(setting);
    const first = ticks[0]?.tick ?? 0;
    recording.states = { length: result.ticks, at: (tick) => ticks[tick - first] };
    for (const event of events) recording.add(event);
    recording.finish(result);
    return recording;
  }

  /** The lanes are built on first use, because a preview never needs them. */
  get lanes(): Lanes {
    if (this.sorted) return this.sorted;
    this.sorted = new Lanes(this.setting);
    for (let tick = 0; tick < this.length; tick++)
      this.sorted.add(tick, this.eventsBetween(tick, tick), this.tick(tick));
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

  /** An event's index in `events`. */
  indexOf(event: FightEvent): number {
    return this.events.indexOf(
      event,
      firstIndex(this.events, ({ tick }) => tick >= event.tick),
    );
  }

  /** All that the cast behind an event has caused so far, its `skill_start` first. */
  ofSameCast(event: FightEvent): readonly FightEvent[] {
    return this.byCast.get(castOf(event) ?? NaN) ?? [];
  }

  /** A hit and its damage, given either of them. Any other event gives only itself. */
  ofSameHit(event: FightEvent): readonly FightEvent[] {
    return this.byHit.get(hitOf(event) ?? NaN) ?? [event];
  }

  append({ events: sent, ...state }: Tick): void {
    const events = sent.map((event) => readEvent(event, state.tick));
    this.store.push(state);
    for (const event of events) this.add(event);
    this.sorted?.add(state.tick, events, state);
    this.changed();
  }

  addForecast(message: ForecastMessage): void {
    applyForecast(this.forecasts, message);
    this.changed();
  }

  finish(result: Result): void {
    this.result = result;
    this.finalLength = this.length;
    this.notify();
  }

  private add(event: FightEvent): void {
    this.events.push(event);
    if (event.type === "warning") this.warnings.push(event);
    if (event.type === "sound" || event.type === "particle")
      this.longestCue = Math.max(this.longestCue, event.duration ?? 0);
    const [cast, hit] = [castOf(event), hitOf(event)];
    if (cast) cached(this.byCast, cast, () => []).push(event);
    if (hit) cached(this.byHit, hit, () => []).push(event);
  }

  /** Notifies listeners at most once for each drawn frame. */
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
