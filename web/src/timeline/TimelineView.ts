import type { Lane } from "../playback/Lane";
import { isFighter } from "../playback/Lanes";
import type { Playhead } from "../playback/Playhead";
import type { Recording } from "../playback/Recording";
import type { Selection } from "../playback/selection";
import { Value } from "../ui/observable";
import {
  drawContent,
  drawOverlay,
  drawOverview,
  type Measure,
  type Placed,
  type Unit,
} from "./draw";
import { layOut, sameLayout, type LaneBox } from "./layout";
import { Pen } from "./Pen";
import { place } from "./picking";
import { GUTTER, RULER, Viewport } from "./Viewport";

/** With more fighters than this, lanes start folded. */
const MOST_UNFOLDED = 3;
/** A fight opens no further out than this many pixels a second, so that its bars can be read. */
const OPENING_SCALE = 84;
/** How far ahead the ruler of a live fight reaches. */
const LIVE_SECONDS = 12;

interface Surfaces {
  scroller: HTMLElement;
  content: HTMLCanvasElement;
  overlay: HTMLCanvasElement;
  overview: HTMLCanvasElement;
}

/** The timeline's state and its drawing, which bypass React. */
export class TimelineView {
  readonly viewport = new Viewport();
  readonly layout = new Value<LaneBox[]>([]);
  readonly unit = new Value<Unit>("seconds");
  readonly hovered = new Value<Placed | undefined>(undefined);
  selection: Selection | null = null;
  /** The start of the selection or the playhead's tick, whichever moved last. */
  moment = 0;
  /** A measurement that is under way. Its second end follows the moment. */
  measuring: Measure | undefined;
  private readonly folded = new Map<string, boolean>();
  private readonly stale = new Set<"content" | "overview">();
  private surfaces?: { scroller: HTMLElement; content: Pen; overlay: Pen; overview: Pen };
  private drawing = false;
  private tick = 0;
  private playing = false;

  constructor(readonly playhead: Playhead) {}

  get recording(): Recording {
    return this.playhead.recording;
  }

  get scrollTop(): number {
    return this.surfaces?.scroller.scrollTop ?? 0;
  }

  /** Starts drawing, and gives the function that stops it. */
  attach({ scroller, content, overlay, overview }: Surfaces): () => void {
    const pens = {
      content: new Pen(content),
      overlay: new Pen(overlay),
      overview: new Pen(overview),
    };
    this.surfaces = { scroller, ...pens };
    this.grow();

    const redraw = () => this.redraw("content");
    const size = new ResizeObserver(() => this.resize(scroller.clientWidth - GUTTER));
    size.observe(scroller);
    scroller.addEventListener("scroll", redraw);
    void document.fonts.ready.then(() => {
      Object.values(pens).forEach((pen) => pen.forgetWidths());
      redraw();
    });
    const subscriptions = [
      this.recording.subscribe(() => this.grow()),
      this.playhead.subscribe(() => this.follow()),
      this.viewport.subscribe(redraw),
      this.unit.subscribe(redraw),
      this.hovered.subscribe(() => this.redraw()),
    ];
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      scroller.removeEventListener("scroll", redraw);
      size.disconnect();
      this.surfaces = undefined;
    };
  }

  /** Marks an item, and brings it into view. */
  select(selection: Selection | null): void {
    this.selection = selection;
    this.moveMoment(selection?.event?.tick ?? selection?.item.from ?? this.playhead.tick);
    this.revealSelection();
  }

  measure(measuring: Measure | undefined): void {
    this.measuring = measuring;
    this.redraw();
  }

  /** Fits the selection, or with none the whole fight. */
  fit(): void {
    const { viewport } = this;
    const item = this.selection?.item;
    if (!item) return viewport.fit(0, viewport.extent);
    const to = Math.min(item.to, this.recording.length);
    const margin = Math.max(2, (to - item.from) * 0.1);
    viewport.fit(item.from - margin, to + margin);
  }

  /** Zooms around the playhead if that is in view, and otherwise around the middle. */
  zoom(factor: number): void {
    const { viewport } = this;
    const { tick } = this.playhead;
    viewport.zoom(factor, viewport.shows(tick) ? tick + 0.5 : viewport.start + viewport.span / 2);
  }

  fold(lanes: Lane[], folded: boolean): void {
    for (const lane of lanes) this.folded.set(lane.id, folded);
    this.grow();
  }

  private moveMoment(tick: number): void {
    this.moment = tick;
    this.measure(this.measuring && [this.measuring[0], tick]);
  }

  private revealSelection(): void {
    const item = this.selection?.item;
    if (!item) return;
    if (item.to <= this.viewport.start || item.from > this.viewport.end)
      this.viewport.reveal(item.from);
    const row = place(this.layout.current, item)?.row;
    const scroller = this.surfaces?.scroller;
    if (!row || !scroller) return;
    const lowest = row.top + row.height + 4 - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), row.top - 4);
  }

  private grow(): void {
    const { lanes, length, finalLength, setting } = this.recording;
    this.viewport.extent = Math.max(1, finalLength ?? length + LIVE_SECONDS * setting.tick_rate);
    const crowded =
      setting.actors.filter((actor) => isFighter(actor, setting)).length > MOST_UNFOLDED;
    const layout = layOut(lanes.all, (lane) => this.folded.get(lane.id) ?? crowded);
    if (!sameLayout(layout, this.layout.current)) this.layout.set(layout);
    this.redraw("content", "overview");
  }

  private resize(width: number): void {
    if (width <= 0) return;
    const { viewport } = this;
    const opening = viewport.width === 0;
    viewport.resize(width);
    const readable = (width / OPENING_SCALE) * this.recording.setting.tick_rate;
    if (opening) {
      viewport.fit(0, readable * 1.25 >= viewport.extent ? viewport.extent : readable);
      viewport.reveal(this.playhead.tick);
      this.revealSelection();
    }
    this.redraw("content", "overview");
  }

  /** Keeps the playhead in view, unless the user has scrolled away during playback. */
  private follow(): void {
    const { tick, playing } = this.playhead;
    if (tick !== this.tick && (!playing || this.viewport.shows(this.tick)))
      this.viewport.reveal(tick);
    if (!playing && (tick !== this.tick || this.playing)) this.moveMoment(tick);
    [this.tick, this.playing] = [tick, playing];
    this.redraw();
  }

  private redraw(...parts: ("content" | "overview")[]): void {
    for (const part of parts) this.stale.add(part);
    if (this.drawing) return;
    this.drawing = true;
    requestAnimationFrame(() => {
      this.drawing = false;
      this.draw();
    });
  }

  private draw(): void {
    if (!this.surfaces || this.viewport.width === 0) return;
    const { scroller, content, overlay, overview } = this.surfaces;
    const { clientWidth, clientHeight, scrollTop } = scroller;
    const { recording, viewport: view } = this;
    const boxes = this.layout.current.filter(
      ({ top, height }) => top < scrollTop + clientHeight && top + height > scrollTop,
    );
    const scene = { view, recording, boxes, offset: RULER - scrollTop, unit: this.unit.current };

    if (this.stale.delete("content")) {
      content.begin(clientWidth, clientHeight + RULER);
      drawContent({ ...scene, pen: content });
    }
    if (this.stale.delete("overview")) {
      const strip = overview.canvas.parentElement!;
      overview.begin(strip.clientWidth, strip.clientHeight);
      drawOverview({ ...scene, pen: overview });
    }
    overlay.begin(clientWidth, clientHeight + RULER);
    const selection = this.selection?.item;
    const range: Measure | undefined =
      selection?.kind === "range" ? [selection.from, selection.to - 1] : undefined;
    const pointers = {
      selection,
      measure: this.measuring ?? range,
      selected: place(boxes, selection),
      hovered: this.hovered.current,
    };
    drawOverlay({ ...scene, pen: overlay }, { tick: this.playhead.tick, ...pointers });
  }
}
