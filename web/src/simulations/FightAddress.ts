/** Keeps a fight's address and its page in step: the playhead's tick, and the selection. */
import type { Playhead } from "../playback/Playhead";
import { nameOf, selectNamed, type Selection } from "../playback/selection";
import { currentRoute, hrefWith, onHashChange } from "../shell/route";
import { Value } from "../ui/observable";

/** Browsers refuse a page that changes its address many times a second. */
const WRITE_MS = 300;

export class FightAddress {
  readonly selection = new Value<Selection | null>(null);
  /** The tick and selection from the address, kept until that part of the fight arrives. */
  private awaited: { tick: number; select: string | null } | undefined;
  private writing = 0;
  /** The address as last read or written. Any other address is new, and must not be overwritten. */
  private known = "";

  constructor(
    private readonly id: string,
    private readonly playhead: Playhead,
  ) {}

  /** Starts listening, and gives the function that stops it. */
  attach(): () => void {
    const { playhead } = this;
    const soon = () => (this.writing ||= window.setTimeout(() => this.write(), WRITE_MS));
    const subscriptions = [
      onHashChange(() => this.read()),
      playhead.recording.subscribe(() => this.apply()),
      playhead.subscribe(soon),
      this.selection.subscribe(soon),
    ];
    // A click or a key may leave the page, and Back returns to the address as it stands then.
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener(
      "click",
      ({ target }) => (target as Element).closest("a") && this.write(true),
      options,
    );
    addEventListener("keydown", ({ repeat }) => !repeat && this.writing && this.write(), options);
    this.read();
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      listening.abort();
      clearTimeout(this.writing);
      this.writing = 0;
    };
  }

  /** While the fight plays, the address names no tick, unless the user is `leaving`. */
  write(leaving = false): void {
    clearTimeout(this.writing);
    this.writing = 0;
    if (this.awaited || location.hash !== this.known) return;
    const { recording, playing, following, tick } = this.playhead;
    const { current } = this.selection;
    // Whoever followed a live fight comes back to its newest tick.
    const moves = leaving ? following && recording.finalLength === null : playing;
    const address = hrefWith({
      tick: moves || tick === 0 ? null : String(tick),
      select: current && nameOf(recording, current),
    });
    if (address !== this.known) history.replaceState(history.state, "", address);
    this.known = location.hash;
  }

  private read(): void {
    const { section, id, params } = currentRoute();
    if (section !== "simulations" || id !== this.id) return;
    this.known = location.hash;
    this.awaited = {
      tick: Number.parseInt(params.get("tick") ?? ""),
      select: params.get("select"),
    };
    this.apply();
  }

  private apply(): void {
    if (!this.awaited) return;
    const { tick, select } = this.awaited;
    const { playhead } = this;
    const { recording } = playhead;
    const selection = select === null ? null : selectNamed(recording, select);
    const isAhead = tick >= recording.length || (select !== null && !selection);
    if (isAhead && !recording.result) return;
    this.awaited = undefined;
    this.selection.set(selection);
    if (!(tick >= 0)) return;
    playhead.pause();
    playhead.seek(tick);
  }
}
