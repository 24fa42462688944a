/** The ruler and the tracks under it. Places are in frames, which the CSS turns into pixels. */

import { CircleAlert, Columns3, Flag, Link2, TriangleAlert } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";

import { textOf } from "../../api/json";
import { phaseColor } from "../../playback/colors";
import { words } from "../../ui/format";
import { useValue } from "../../ui/observable";
import type { Finding } from "../model/findings";
import type { Cursor } from "./cursor";
import type { Gestures } from "./gestures";
import { itemLook, summaryOf } from "./itemLook";
import {
  hasFrames,
  lengthOf,
  partAt,
  type Item,
  type Layout,
  type Selection,
  type Span,
} from "./layout";
import { isResizable } from "./operations";

interface RowProps {
  layout: Layout;
  selection: Selection;
  gestures: Gestures;
}

const place = (from: number, to = from, tone?: string) =>
  ({ "--from": from, "--to": to, "--tone": tone }) as CSSProperties;

interface BarProps extends RowProps {
  span: Span;
  name: string;
  className: string;
  tone: string;
  /** The phase that the item is tied to. */
  tie?: string | undefined;
  children?: ReactNode;
}

function Bar({ selection, gestures, span, name, className, tone, tie, children }: BarProps) {
  const { pointer, from, to } = span;
  const frames = from === to ? `frame ${from}` : `frames ${from} to ${to}`;
  const label = `${name}, ${frames}${tie === undefined ? "" : `, during ${tie}`}`;
  return (
    <div
      className={`bar ${className}`}
      style={place(from, to, tone)}
      data-part={pointer}
      role="button"
      tabIndex={0}
      title={label}
      aria-label={label}
      aria-pressed={selection.has(pointer)}
      onPointerDown={(event) => gestures.grab(event, span)}
      onKeyDown={({ key }) => key === "Enter" && gestures.choose(pointer)}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      {children}
    </div>
  );
}

const LABEL_PIXELS = 26;
/** The playhead's label would half cover a label that is nearer than this. */
const CLEAR_PIXELS = 20;
const LABEL_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 10000, 50000, 100000];

/** The ruler, and the playhead's column over all the tracks. */
export function Ruler({
  layout,
  gestures,
  cursor,
  cell,
}: RowProps & { cursor: Cursor; cell: number }) {
  const [frame, { total }] = [useValue(cursor.frame), layout];
  const room = LABEL_PIXELS + 4 * String(total).length;
  const step = LABEL_STEPS.find((each) => each * cell >= room - 14 * Number(each === 1)) ?? total;
  const labels = Array.from({ length: Math.floor(total / step) }, (_, index) => (index + 1) * step);
  return (
    <>
      <div className="track-row frame-ruler">
        <div className="track-name muted numeric">
          Frame {frame} of {total}
        </div>
        <div
          className="lane"
          role="slider"
          aria-label="Frame"
          aria-valuemin={1}
          aria-valuemax={total}
          aria-valuenow={frame}
          onPointerDown={(event) => gestures.scrub(event)}
        >
          {[...new Set([1, ...labels])]
            .filter((each) => Math.abs(each - frame) * cell >= CLEAR_PIXELS)
            .map((each) => (
              <span key={each} style={place(each)}>
                {each}
              </span>
            ))}
          <b style={place(frame)}>
            <span>{frame}</span>
          </b>
        </div>
      </div>
      <div className="cursor-column" style={place(frame)} />
    </>
  );
}

export function PhaseRow(props: RowProps) {
  const { layout, gestures } = props;
  return (
    <div className="track-row">
      <div className="track-name">
        <Columns3 aria-hidden /> Phases
      </div>
      <div className="lane">
        {layout.phases.filter(hasFrames).map((phase) => (
          <Bar
            key={phase.pointer}
            {...props}
            span={phase}
            name={`Phase ${phase.name}`}
            className="phase"
            tone={phaseColor(phase.name)}
          >
            <bdi className="ellipsis">{phase.name}</bdi>
            <b>{lengthOf(phase)}</b>
            {isResizable(layout, phase) && (
              <i
                className="edge to"
                title="Drag to add or remove frames"
                onPointerDown={(event) => gestures.grabPhaseEnd(event, phase)}
              />
            )}
          </Bar>
        ))}
      </div>
    </div>
  );
}

export function MarkerRow(props: RowProps) {
  const { markers, clipEvents } = props.layout;
  // Markers on the same frame are stacked.
  const levels = markers.map(
    ({ from }, index) => markers.slice(0, index).filter((other) => other.from === from).length,
  );
  return (
    <div className="track-row" style={{ "--depth": Math.max(0, ...levels) + 1 } as CSSProperties}>
      <div className="track-name">
        <Flag aria-hidden /> Markers
      </div>
      <div className="lane">
        {clipEvents.map(({ name, from }, index) => (
          <div
            key={index}
            className="bar marker fixed"
            style={place(from, from, "var(--faint)")}
            title={`The clip's event ${name}, frame ${from}`}
          >
            <bdi>{name}</bdi>
          </div>
        ))}
        {markers.map((marker, index) => (
          <div
            key={marker.pointer}
            className="marker-level"
            style={{ "--level": levels[index] } as CSSProperties}
          >
            <Bar
              {...props}
              span={marker}
              name={`Marker ${marker.name}`}
              className="marker"
              tone="var(--stun)"
            >
              <bdi>{marker.name}</bdi>
            </Bar>
          </div>
        ))}
      </div>
    </div>
  );
}

export function ItemRow({
  part,
  findings,
  ...props
}: RowProps & { part: Item; findings: Finding[] }) {
  const { layout, selection, gestures } = props;
  const { pointer, item, isWindow, tie, spans } = part;
  const { icon: Icon, color } = itemLook(item.type);
  const [name, summary] = [words(textOf(item.type) ?? "item"), summaryOf(item)];
  const own = findings.filter(({ path }) => partAt(path) === pointer);
  const worst = own.find(({ severity }) => severity === "error") ?? own[0];
  const Alert = worst?.severity === "error" ? CircleAlert : TriangleAlert;
  const bar = { ...props, name, tie, tone: color, className: isWindow ? "window" : "instant" };
  return (
    <div className={`track-row ${selection.has(pointer) ? "selected" : ""}`}>
      <div
        className="track-name"
        title={summary}
        onPointerDown={(event) =>
          gestures.grab(event, spans[0] ?? { pointer, from: 1, to: layout.total })
        }
      >
        <Icon aria-hidden style={{ color }} />
        {name}
        <bdi className="grow ellipsis faint">{summary}</bdi>
        {worst && <Alert className={worst.severity} role="img" aria-label={worst.detail} />}
      </div>
      <div className="lane">
        {spans.map((span, index) => (
          <Bar key={index} {...bar} span={span}>
            {tie !== undefined && <Link2 className="tie" aria-hidden />}
            {isWindow && <b>{lengthOf(span)}</b>}
            {(isWindow ? (["from", "to"] as const) : []).map((edge) => (
              <i
                key={edge}
                className={`edge ${edge}`}
                onPointerDown={(event) => gestures.grabItemEdge(event, part, span, edge)}
              />
            ))}
          </Bar>
        ))}
        {spans.length === 0 && layout.isComplete && (
          <em className="faint">
            {tie === undefined ? "Its frame cannot be read" : `There is no phase “${tie}”`}
          </em>
        )}
      </div>
    </div>
  );
}
