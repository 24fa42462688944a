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
import type { Finding } from "../model/findings";
import { AddDialog } from "./AddDialog";
import { useTrackCommands, type Bench } from "./commands";
import { frameAt, gesturesOf } from "./gestures";
import { partSpans } from "./layout";
import { CursorColumn, ItemRow, MarkerRow, PhaseRow, Ruler } from "./Rows";
import "./tracks.css";

const NAME_WIDTH = 184;
/** Past the last frame there is room to drag the skill longer. */
const SPARE_WIDTH = 72;
const WIDEST_CELL = 44;
const ZOOM_STEP = 1.4;
const MOST_ZOOM = 64;

function useWidth(element: React.RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(element.current?.clientWidth ?? 0));
    observer.observe(element.current!);
    setWidth(element.current!.clientWidth);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

interface TracksProps {
  bench: Bench;
  findings: Finding[];
  transport: ReactNode;
}

export function Tracks({ bench, findings, transport }: TracksProps) {
  const { layout, cursor, selection } = bench;
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);
  const [zoom, setZoom] = useState(1);
  const [snaps, setSnaps] = useState(true);
  const [heldFrames, holdFrames] = useState<number>();
  const [band, setBand] = useState<DOMRect>();
  const [addingOn, setAddingOn] = useState<number>();

  const frames = Math.max(layout.total, ...partSpans(layout).map(({ to }) => to));
  const fitted = Math.min(
    WIDEST_CELL,
    Math.max(100, width - NAME_WIDTH - SPARE_WIDTH) / (heldFrames ?? frames),
  );
  const cell = zoom * (fitted > 4 ? Math.floor(fitted) : fitted);
  const setDragging = (dragging: boolean) => holdFrames(dragging ? frames : undefined);
  const gestures = gesturesOf(bench, { cell, snaps, setDragging, setBand });
  const zoomBy = (steps: number) => setZoom((old) => clamp(old * ZOOM_STEP ** steps, 1, MOST_ZOOM));
  const add = () => setAddingOn(Math.min(cursor.frame.current, layout.total));

  useTrackCommands(bench);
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
  useEffect(() => {
    const listening = new AbortController();
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(-event.deltaY / 200);
    };
    scroller.current!.addEventListener("wheel", onWheel, {
      signal: listening.signal,
      passive: false,
    });
    return () => listening.abort();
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
  }, [selection]);

  const row = { bench, gestures };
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
        {transport}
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
      <div ref={scroller} className="scroll tracks-scroll">
        <div
          className="tracks"
          style={{ ...sizes, minWidth: NAME_WIDTH + frames * cell + SPARE_WIDTH } as CSSProperties}
          onPointerDown={(event) => gestures.sweep(event)}
          onDoubleClick={(event) =>
            setAddingOn(frameAt(bench, cell, event.currentTarget.querySelector(".lane")!, event))
          }
        >
          <Ruler {...row} cell={cell} />
          <PhaseRow {...row} />
          <MarkerRow {...row} />
          {layout.items.map((part) => (
            <ItemRow key={part.key} {...row} part={part} findings={findings} />
          ))}
          <div className="track-row rest">
            <div className="track-name" />
            <div className="lane faint">
              {layout.items.length === 0 &&
                "Double-click a frame, or press N, to add a hit or any other item."}
            </div>
          </div>
          <CursorColumn bench={bench} />
        </div>
      </div>
      {band && (
        <div
          className="band"
          style={{
            left: band.left,
            top: band.top,
            width: Math.abs(band.width),
            height: Math.abs(band.height),
          }}
        />
      )}
      {addingOn !== undefined && (
        <AddDialog bench={bench} frame={addingOn} onClose={() => setAddingOn(undefined)} />
      )}
    </section>
  );
}
