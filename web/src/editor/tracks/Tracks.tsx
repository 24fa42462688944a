/** A skill as tracks on a frame ruler. */

import { Magnet, Plus, Scan, ZoomIn, ZoomOut } from "lucide-react";
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
} from "react";

import { Button, IconButton } from "../../ui/Button";
import { clamp } from "../../ui/clamp";
import { useKeys } from "../../ui/keys";
import { Notice } from "../../ui/Notice";
import type { Finding } from "../model/findings";
import { AddDialog } from "./AddDialog";
import { useTrackCommands } from "./commands";
import type { Cursor } from "./cursor";
import { gesturesOf } from "./gestures";
import { allSpans } from "./layout";
import { ItemRow, MarkerRow, PhaseRow, Ruler } from "./Rows";
import { RuleRows } from "./RuleRows";
import type { TrackEditor } from "./TrackEditor";
import "./tracks.css";

const NAME_WIDTH = 184;
/** Past the last frame there is room to drag the skill longer. */
const SPARE_WIDTH = 72;
const WIDEST_CELL = 44;
const ZOOM_STEP = 1.4;
const MOST_ZOOM = 64;

interface TracksProps {
  editor: TrackEditor;
  cursor: Cursor;
  findings: Finding[];
  /** The playback controls. */
  children: ReactNode;
}

export function Tracks({ editor, cursor, findings, children }: TracksProps) {
  const { layout, selection, chosen, error } = editor;
  const scroller = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [zoom, setZoom] = useState(1);
  const [snaps, setSnaps] = useState(true);
  const [heldFrames, holdFrames] = useState<number>();
  const [marquee, setMarquee] = useState<CSSProperties>();
  const [addingOn, setAddingOn] = useState<number>();

  const frames = Math.max(layout.total, ...allSpans(layout).map(({ to }) => to));
  const fitted = Math.min(
    WIDEST_CELL,
    Math.max(100, width - NAME_WIDTH - SPARE_WIDTH) / (heldFrames ?? frames),
  );
  const cell = zoom * (fitted > 4 ? Math.floor(fitted) : fitted);
  const setDragging = (dragging: boolean) => holdFrames(dragging ? frames : undefined);
  const gestures = gesturesOf(editor, cursor, { cell, snaps, setDragging, setMarquee });
  const zoomBy = (steps: number) => setZoom((old) => clamp(old * ZOOM_STEP ** steps, 1, MOST_ZOOM));
  const add = () => setAddingOn(Math.min(cursor.frame.current, layout.total));

  useTrackCommands(editor, cursor);
  useKeys("Tracks", [
    { keys: ["N"], label: "Add an item at the playhead", run: add },
    {
      keys: ["=", "+", "-"],
      label: "Zoom in or out",
      run: ({ key }) => zoomBy(key === "-" ? -1 : 1),
    },
    { keys: ["F"], label: "Fit the skill", run: () => setZoom(1) },
    { keys: ["S"], label: "Snap to edges, or not", run: () => setSnaps(!snaps) },
  ]);
  useLayoutEffect(() => {
    const element = scroller.current!;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(-event.deltaY / 200);
    };
    setWidth(element.clientWidth);
    observer.observe(element);
    // React's own wheel listener is passive, and so could not stop the browser's zoom.
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => {
      observer.disconnect();
      element.removeEventListener("wheel", onWheel);
    };
  }, []);
  const centre = useEffectEvent(() => {
    const { scrollWidth, clientWidth } = scroller.current!;
    const share = (cursor.frame.current - 0.5) / layout.total;
    scroller.current!.scrollLeft = share * (scrollWidth - clientWidth);
  });
  useLayoutEffect(() => centre(), [zoom]);
  useEffect(() => {
    const rows = scroller.current!.querySelectorAll(".track-row.selected > .track-name");
    if (rows.length === 1) rows[0]!.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  const row = { layout, selection, gestures };
  const sizes = {
    "--cell": `${cell}px`,
    "--name": `${NAME_WIDTH}px`,
    "--total": layout.total,
    "--step": cell < 5 ? 10 * Math.ceil(0.5 / cell) : 1,
  };
  return (
    <section className="panel" aria-label="Tracks">
      <header className="toolbar tracks-tools">
        <Button icon={Plus} title="Add an item at the playhead (N)" onClick={add}>
          Add
        </Button>
        {children}
        <div className="row tight end grow">
          <IconButton
            icon={Magnet}
            label="Snap to edges"
            shortcut="S"
            aria-pressed={snaps}
            onClick={() => setSnaps(!snaps)}
          />
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            shortcut="-"
            disabled={zoom === 1}
            onClick={() => zoomBy(-1)}
          />
          <IconButton icon={ZoomIn} label="Zoom in" shortcut="=" onClick={() => zoomBy(1)} />
          <IconButton icon={Scan} label="Fit the skill" shortcut="F" onClick={() => setZoom(1)} />
        </div>
      </header>
      {error && !layout.isComplete && (
        <Notice tone="warning" banner>
          {error.message} The tracks take no more edits until the service has laid out the last one.
        </Notice>
      )}
      <div ref={scroller} className="scroll tracks-scroll">
        <div
          className="tracks"
          style={{ ...sizes, minWidth: NAME_WIDTH + frames * cell + SPARE_WIDTH } as CSSProperties}
          onPointerDown={(event) => gestures.marquee(event)}
          onDoubleClick={(event) =>
            setAddingOn(gestures.frameAt(event.currentTarget.querySelector(".lane")!, event))
          }
        >
          <Ruler {...row} cursor={cursor} cell={cell} />
          <PhaseRow {...row} />
          <MarkerRow {...row} />
          <RuleRows layout={layout} />
          {layout.items.map((part) => (
            <ItemRow key={part.pointer} {...row} part={part} findings={findings} />
          ))}
          <div className="track-row rest">
            <div className="track-name" />
            <div className="lane faint">
              {layout.items.length === 0 &&
                "Double-click a frame, or press N, to add a hit or any other item."}
            </div>
          </div>
        </div>
      </div>
      {marquee && <div className="marquee" style={marquee} />}
      {addingOn !== undefined && (
        <AddDialog editor={editor} frame={addingOn} onClose={() => setAddingOn(undefined)} />
      )}
    </section>
  );
}
