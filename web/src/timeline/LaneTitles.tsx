import { ChevronDown, ChevronRight } from "lucide-react";
import { sideColor } from "../playback/colors";
import { shortName } from "../playback/names";
import { useValue } from "../ui/observable";
import { heightOf } from "./layout";
import type { TimelineView } from "./TimelineView";

/** The gutter's names, as elements so that they can be focused and read out. */
export function LaneTitles({ view }: { view: TimelineView }) {
  const layout = useValue(view.layout);
  return (
    <div className="lane-titles" style={{ height: heightOf(layout) }}>
      {layout.map(({ lane, folded, top, height, rows }) => (
        <div
          key={lane.id}
          role="group"
          aria-label={lane.id}
          style={{
            top,
            height: height - 1,
            borderColor: sideColor(view.recording.setting, lane.team),
          }}
        >
          <button
            type="button"
            aria-label={lane.id}
            aria-expanded={!folded}
            title={
              lane.team === null || lane.team === lane.id
                ? lane.id
                : `${lane.id}, team ${lane.team}`
            }
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => view.fold([lane], !folded)}
          >
            {folded ? <ChevronRight aria-hidden /> : <ChevronDown aria-hidden />}
            <bdi className="ellipsis">{shortName(view.recording.setting, lane.id)}</bdi>
            {lane.team !== null && !lane.id.includes(lane.team) && (
              <small className="ellipsis">{lane.team}</small>
            )}
          </button>
          {rows
            .filter((row) => row.title)
            .map((row) => (
              <span
                key={row.track}
                style={{ top: row.top - top, lineHeight: `${Math.max(14, row.height)}px` }}
              >
                {row.title}
              </span>
            ))}
        </div>
      ))}
    </div>
  );
}
