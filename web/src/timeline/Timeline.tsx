import { ChevronsDownUp, ChevronsUpDown, Maximize2, ZoomIn, ZoomOut } from "lucide-react";
import {
  useEffect,
  useMemo,
  useRef,
  type CSSProperties,
  type PointerEvent,
  type ReactNode,
} from "react";
import type { Playhead } from "../playback/Playhead";
import type { Selection } from "../playback/selection";
import { Transport } from "../playback/Transport";
import { command, CommandButton, IconButton } from "../ui/Button";
import { count } from "../ui/format";
import { useKeys } from "../ui/keys";
import { useObserved, useValue } from "../ui/observable";
import {
  itemUnder,
  pressArrow,
  pressLanes,
  pressMeasure,
  scrub,
  turnWheel,
  type Select,
} from "./gestures";
import { LaneTitles } from "./LaneTitles";
import { lookOf } from "./looks";
import { Overview } from "./Overview";
import { TimelineView } from "./TimelineView";
import { GUTTER, RULER } from "./Viewport";
import "./timeline.css";

const ZOOM_STEP = 1.4;
const PAN_PIXELS = 120;

interface TimelineProps {
  playhead: Playhead;
  selection: Selection | null;
  onSelect: Select;
  /** Extra controls for the toolbar. */
  children?: ReactNode;
}

function Legend() {
  return (
    <div className="legend row grow">
      {["startup", "active", "recovery", "stun", "blockstun", "hitstop"].map((kind) => (
        <span key={kind} style={{ "--color": `var(--${lookOf(kind).color})` } as CSSProperties}>
          {kind}
        </span>
      ))}
    </div>
  );
}

function Ruler({ view }: { view: TimelineView }) {
  const tick = useObserved(view.playhead, (playhead) => playhead.tick);
  return (
    <div
      className="ruler"
      role="slider"
      aria-label="Ruler"
      aria-valuenow={tick}
      aria-valuemin={0}
      aria-valuemax={view.playhead.lastTick}
      tabIndex={0}
      onPointerDown={(press) => scrub(view, press)}
      onKeyDown={(event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (step) view.playhead.step(step * (event.shiftKey ? 10 : 1));
      }}
    />
  );
}

function Tooltip({ view }: { view: TimelineView }) {
  const item = useValue(view.hovered)?.item;
  if (!item) return null;
  const lasts = lookOf(item.kind).bar && item.to < Infinity;
  return (
    <div className="tooltip" role="tooltip">
      <bdi>{item.label || (item.kind === "shielded" ? "no change" : item.kind)}</bdi>
      <span className="muted">
        tick {item.from}
        {lasts && `, for ${count(item.to - item.from, "tick")}`}
      </span>
    </div>
  );
}

function useTimelineKeys(view: TimelineView, onSelect: Select) {
  const toSelection = () => view.selection && view.playhead.seek(view.selection.item.from);
  const clear = () => (view.measuring ? view.measure(undefined) : onSelect(null));
  const zoomIn = command(["W", "="], "Zoom in", ZoomIn, () => view.zoom(ZOOM_STEP));
  const zoomOut = command(["S", "-"], "Zoom out", ZoomOut, () => view.zoom(1 / ZOOM_STEP));
  const fit = command("F", "Fit the selection, or everything", Maximize2, () => view.fit());
  useKeys("Timeline", [
    zoomIn,
    zoomOut,
    { keys: ["A"], label: "Pan left", run: () => view.viewport.pan(-PAN_PIXELS) },
    { keys: ["D"], label: "Pan right", run: () => view.viewport.pan(PAN_PIXELS) },
    fit,
    { keys: ["T"], label: "Show seconds or ticks", run: () => switchUnit(view) },
    { keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"], label: "Select in the lanes" },
    { keys: ["Enter"], label: "Move the playhead to the selection", run: toSelection },
    { keys: ["Escape"], label: "Clear the selection", run: clear },
    {
      keys: ["M"],
      label: "Measure from here; then, to here",
      run: () => pressMeasure(view, onSelect),
    },
    { keys: ["Mod+wheel"], label: "Zoom at the pointer" },
    { keys: ["Shift+drag"], label: "Pan" },
    { keys: ["Drag"], label: "Measure a stretch of time" },
  ]);
  return { zoomIn, zoomOut, fit };
}

const switchUnit = ({ unit }: TimelineView) =>
  unit.set(unit.current === "ticks" ? "seconds" : "ticks");

/** A lane for each actor of the playhead's recording, under the playback controls. */
export function Timeline({ playhead, selection, onSelect, children }: TimelineProps) {
  const view = useMemo(() => new TimelineView(playhead), [playhead]);
  const recording = useObserved(playhead, (p) => p.recording);
  const unit = useValue(view.unit);
  const allFolded = useValue(view.layout).every((box) => box.folded);
  const body = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const overview = useRef<HTMLCanvasElement>(null);
  const { zoomIn, zoomOut, fit } = useTimelineKeys(view, onSelect);

  useEffect(
    () =>
      view.attach({
        scroller: scroller.current!,
        content: content.current!,
        overlay: overlay.current!,
        overview: overview.current!,
      }),
    [view, recording],
  );
  useEffect(() => view.select(selection), [view, selection]);
  useEffect(() => {
    // React's own wheel listeners are passive, and could not keep the page from zooming.
    const element = body.current!;
    const onWheel = (event: WheelEvent) => turnWheel(view, event);
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => element.removeEventListener("wheel", onWheel);
  }, [view]);

  function hover(event: PointerEvent<HTMLElement>) {
    const under = event.buttons === 0 ? itemUnder(view, event) : undefined;
    if (under?.item === view.hovered.current?.item) return;
    body.current!.style.setProperty("--pointer-x", `${event.clientX}px`);
    body.current!.style.setProperty("--pointer-y", `${event.clientY}px`);
    view.hovered.set(under);
  }

  const sizes = { "--gutter": `${GUTTER}px`, "--ruler": `${RULER}px` } as CSSProperties;
  return (
    <section className="timeline fill" aria-label="Timeline" style={sizes}>
      <header className="toolbar">
        <Transport playhead={playhead} />
        {children}
        <Legend />
        <div className="row tools">
          <CommandButton command={zoomOut} />
          <CommandButton command={zoomIn} />
          <CommandButton command={fit} label="Fit" />
          <IconButton
            icon={allFolded ? ChevronsUpDown : ChevronsDownUp}
            label={allFolded ? "Unfold every lane" : "Fold every lane"}
            onClick={() => view.fold(recording.lanes.all, !allFolded)}
          />
        </div>
      </header>
      <div className="timeline-body" ref={body}>
        <canvas ref={content} />
        <canvas ref={overlay} />
        <button
          type="button"
          className="unit"
          title="Show seconds or ticks (T)"
          onClick={() => switchUnit(view)}
        >
          {unit === "ticks" ? "Ticks" : "Seconds"}
        </button>
        <Ruler view={view} />
        <div
          className="lanes"
          ref={scroller}
          role="application"
          aria-label="Lanes. The arrow keys select what happened."
          tabIndex={0}
          onPointerDown={(press) => pressLanes(view, press, onSelect)}
          onPointerMove={hover}
          onPointerLeave={() => view.hovered.set(undefined)}
          onDoubleClick={() => selection && playhead.seek(selection.item.from)}
          onKeyDown={(event) => pressArrow(view, event, onSelect)}
        >
          <LaneTitles view={view} />
        </div>
        <Tooltip view={view} />
      </div>
      <Overview view={view} canvas={overview} />
    </section>
  );
}
