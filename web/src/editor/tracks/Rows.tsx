/** The ruler and the tracks under it. Places are in frames, which the CSS turns into pixels. */

import { CircleAlert, Columns3, Flag, Link2, TriangleAlert } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";

import { textOf } from "../../api/json";
import { phaseColor } from "../../playback/colors";
import { words } from "../../ui/format";
import { useValue } from "../../ui/observable";
import type { Finding } from "../model/findings";
import type { Bench } from "./commands";
import type { Gestures } from "./gestures";
import { itemLook, summaryOf } from "./itemLook";
import { lengthOf, partAt, type ItemPart, type PartKey, type Span } from "./layout";

interface RowProps {
  bench: Bench;
  gestures: Gestures;
}

const place = ({ from, to }: Span, tone?: string) =>
  ({ "--from": from, "--to": to, "--tone": tone }) as CSSProperties;

const framesText = ({ from, to }: Span) =>
  from === to ? `frame ${from}` : `frames ${from} to ${to}`;

interface BarProps extends RowProps {
  part: PartKey;
  span: Span;
  name: string;
  className: string;
  tone: string;
  /** The phase that it is tied to. */
  tie?: string | undefined;
  children?: ReactNode;
}

function Bar({ bench, gestures, part, span, name, className, tone, tie, children }: BarProps) {
  const selected = bench.selection.has(part);
  const label = `${name}, ${framesText(span)}${tie === undefined ? "" : `, during ${tie}`}`;
  return (
    <div
      className={`bar ${className}`}
      style={place(span, tone)}
      data-part={part}
      role="button"
      tabIndex={0}
      title={label}
      aria-label={label}
      aria-pressed={selected}
      onPointerDown={(event) => gestures.grab(event, part, span)}
      onKeyDown={({ key }) => key === "Enter" && bench.select(new Set([part]))}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      {children}
    </div>
  );
}

const LABEL_PIXELS = 26;
/** A label nearer to the playhead's would show half. */
const CLEAR_PIXELS = 20;
const LABEL_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 10000, 50000, 100000];

export function Ruler({ bench, gestures, cell }: RowProps & { cell: number }) {
  const { layout, cursor } = bench;
  const frame = useValue(cursor.frame);
  const room = LABEL_PIXELS + 4 * String(layout.total).length;
  const step =
    LABEL_STEPS.find((each) => each * cell >= room - 14 * Number(each === 1)) ?? layout.total;
  const labels = Array.from(
    { length: Math.floor(layout.total / step) },
    (_, index) => (index + 1) * step,
  );
  return (
    <div className="track-row frame-ruler">
      <div className="track-name muted numeric">
        Frame {frame} of {layout.total}
      </div>
      <div
        className="lane"
        role="slider"
        aria-label="Frame"
        aria-valuemin={1}
        aria-valuemax={layout.total}
        aria-valuenow={frame}
        onPointerDown={(event) => {
          event.stopPropagation();
          gestures.scrub(event);
        }}
      >
        {[...new Set([1, ...labels])]
          .filter((each) => Math.abs(each - frame) * cell >= CLEAR_PIXELS)
          .map((each) => (
            <span key={each} style={place({ from: each, to: each })}>
              {each}
            </span>
          ))}
        <b style={place({ from: frame, to: frame })}>
          <span>{frame}</span>
        </b>
      </div>
    </div>
  );
}

export function CursorColumn({ bench }: { bench: Bench }) {
  const frame = useValue(bench.cursor.frame);
  return <div className="cursor-column" style={place({ from: frame, to: frame })} />;
}

export function PhaseRow(props: RowProps) {
  const { phases, clip } = props.bench.layout;
  return (
    <div className="track-row">
      <div className="track-name">
        <Columns3 aria-hidden /> Phases
      </div>
      <div className="lane">
        {phases
          .filter((phase) => lengthOf(phase) > 0)
          .map((phase) => (
            <Bar
              key={phase.key}
              {...props}
              part={phase.key}
              span={phase}
              name={`Phase ${phase.name}`}
              className="phase"
              tone={phaseColor(phase.name)}
            >
              <bdi className="ellipsis">{phase.name}</bdi>
              <b>{lengthOf(phase)}</b>
              {!(clip && phase === phases.at(-1)) && (
                <i
                  className="edge to"
                  title="Drag to add or remove frames"
                  onPointerDown={(event) => props.gestures.grabPhaseEnd(event, phase)}
                />
              )}
            </Bar>
          ))}
      </div>
    </div>
  );
}

export function MarkerRow(props: RowProps) {
  const { markers, clipEvents } = props.bench.layout;
  const before = (index: number) =>
    markers.slice(0, index).filter(({ from }) => from === markers[index]!.from).length;
  const deepest = Math.max(0, ...markers.map((_, index) => before(index)));
  return (
    <div className="track-row" style={{ "--depth": deepest + 1 } as CSSProperties}>
      <div className="track-name">
        <Flag aria-hidden /> Markers
      </div>
      <div className="lane">
        {clipEvents.map(({ name, frame }, index) => (
          <div
            key={index}
            className="bar marker fixed"
            style={place({ from: frame, to: frame }, "var(--faint)")}
            title={`The clip's event ${name}, frame ${frame}`}
          >
            <bdi>{name}</bdi>
          </div>
        ))}
        {markers.map((marker, index) => (
          <div
            key={marker.key}
            className="marker-level"
            style={{ "--level": before(index) } as CSSProperties}
          >
            <Bar
              {...props}
              part={marker.key}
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
}: RowProps & { part: ItemPart; findings: Finding[] }) {
  const { bench, gestures } = props;
  const { icon: Icon, color } = itemLook(part.item.type);
  const name = words(textOf(part.item.type) ?? "item");
  const summary = summaryOf(part.item);
  const own = findings.filter(({ path }) => partAt(path) === part.key);
  const worst = own.find(({ severity }) => severity === "error") ?? own[0];
  const Alert = worst?.severity === "error" ? CircleAlert : TriangleAlert;
  const { isWindow, tie } = part;
  return (
    <div className={`track-row ${bench.selection.has(part.key) ? "selected" : ""}`}>
      <div
        className="track-name"
        title={summary}
        onPointerDown={(event) =>
          gestures.grab(event, part.key, part.spans[0] ?? { from: 1, to: bench.layout.total })
        }
      >
        <Icon aria-hidden style={{ color }} />
        {name}
        <bdi className="grow ellipsis faint">{summary}</bdi>
        {worst && <Alert className={worst.severity} role="img" aria-label={worst.detail} />}
      </div>
      <div className="lane">
        {part.spans.map((span, index) => (
          <Bar
            key={index}
            {...props}
            part={part.key}
            span={span}
            name={name}
            className={isWindow ? "window" : "instant"}
            tone={color}
            tie={tie}
          >
            {tie !== undefined && <Link2 className="tie" aria-hidden />}
            {isWindow && (
              <>
                <b>{lengthOf(span)}</b>
                {(["from", "to"] as const).map((edge) => (
                  <i
                    key={edge}
                    className={`edge ${edge}`}
                    onPointerDown={(event) => gestures.grabItemEdge(event, part, span, edge)}
                  />
                ))}
              </>
            )}
          </Bar>
        ))}
        {part.spans.length === 0 && (
          <em className="faint">
            {tie === undefined ? "Its frame cannot be read" : `There is no phase “${tie}”`}
          </em>
        )}
      </div>
    </div>
  );
}
