import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useId, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { Sentence } from "../details/EventDetails";
import { sentence } from "../details/sentences";
import { shortName } from "../playback/names";
import type { Playhead } from "../playback/Playhead";
import type { Recording } from "../playback/Recording";
import { firstIndex } from "../playback/search";
import { selectEvent, type Selection } from "../playback/selection";
import type { EventType, FightEvent } from "../playback/types";
import { clamp } from "../ui/clamp";
import { matches } from "../ui/Filter";
import { useObserved } from "../ui/observable";

const ROW_HEIGHT = 22;
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

const GROUPS = {
  Main: [
    "skill_start",
    "cast_refused",
    "hit",
    "evade",
    "damage",
    "heal",
    "buff_start",
    "grab_start",
    "summon",
    "death",
    "warning",
  ],
  All: null,
  Damage: ["damage", "heal", "death"],
  Skills: [
    "skill_start",
    "skill_end",
    "cast_refused",
    "phase",
    "marker",
    "loop",
    "hold_start",
    "hold_end",
  ],
  Buffs: ["buff_start", "buff_refresh", "buff_end"],
  Motion: [
    "move_start",
    "move_update",
    "move_end",
    "move_failed",
    "state",
    "land",
    "step_up",
    "rebound",
    "touch",
  ],
} satisfies Record<string, EventType[] | null>;
type Group = keyof typeof GROUPS;

const textOf = (event: FightEvent): string => Object.values(sentence(event)).join(" ");

/** Gives the events that match, looking at each only once as the list grows. */
function sifter(recording: Recording, group: Group, search: string) {
  const { events } = recording;
  const types: unknown[] | null = GROUPS[group];
  const belongs = (event: FightEvent) =>
    types?.includes(event.type === "unreadable" ? event.sent.type : event.type) ?? true;
  const says = (event: FightEvent) => !search || matches(search, textOf(event));
  // A hit that lands is told of by its damage.
  const repeats = (event: FightEvent) =>
    group === "Main" &&
    event.type === "hit" &&
    !event.blocked &&
    recording.ofSameHit(event).length > 1;
  const kept: FightEvent[] = [];
  let seen = 0;
  return () => {
    for (const event of events.slice(seen))
      if (belongs(event) && !repeats(event) && says(event)) kept.push(event);
    seen = events.length;
    return kept;
  };
}

interface EventLogProps {
  playhead: Playhead;
  onSelect: (selection: Selection) => void;
  selection: Selection | null;
}

/** The fight in sentences, scrolling with the playhead. */
export function EventLog({ playhead, selection, onSelect }: EventLogProps) {
  const { recording } = playhead;
  const [group, setGroup] = useState<Group>("Main");
  const [search, setSearch] = useState("");
  const sift = useMemo(() => sifter(recording, group, search), [recording, group, search]);
  const length = useObserved(recording, () => sift().length);
  const events = sift();
  const passed = useObserved(playhead, ({ tick }) =>
    firstIndex(events, (event) => event.tick > tick),
  );

  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
  });
  const active = selection?.event ? events.indexOf(selection.event) : -1;

  useEffect(() => {
    // Rows must not move away from under someone who is using them.
    if (passed > 0 && !scroller.current!.matches(":hover, :focus-visible"))
      list.scrollToIndex(passed - 1);
  }, [list, passed]);

  function pick(index: number) {
    const event = events[index];
    if (!event) return;
    onSelect(selectEvent(recording, event));
    playhead.pause();
    playhead.seek(event.tick);
    list.scrollToIndex(index);
  }

  function move(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    pick(clamp((active < 0 ? passed - 1 : active) + step, 0, length - 1));
  }

  return (
    <section className="panel event-log" aria-label="Events">
      <header className="toolbar">
        <h2>Events</h2>
        <input
          className="grow"
          type="search"
          aria-label="Find in the events"
          placeholder="Find"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <select
          aria-label="Kind of events"
          data-short
          value={group}
          onChange={(event) => setGroup(event.target.value as Group)}
        >
          {Object.keys(GROUPS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </header>
      {length === 0 && (
        <p className="padded faint">
          {recording.events.length > 0 ? "No event matches." : "Nothing has happened."}
        </p>
      )}
      <div
        className="scroll"
        ref={scroller}
        role="listbox"
        aria-label="Log"
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        tabIndex={0}
        onKeyDown={move}
      >
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              aria-posinset={index + 1}
              aria-setsize={length}
              className={index < passed ? "passed" : undefined}
              style={{ top: start, height: ROW_HEIGHT }}
              title={textOf(events[index]!)}
              onClick={() => pick(index)}
            >
              <span className="numeric">{events[index]!.tick}</span>
              <span className="ellipsis">
                <Sentence event={events[index]!} name={(id) => shortName(recording.setting, id)} />
              </span>
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
