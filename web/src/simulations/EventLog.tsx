import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useId, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { Sentence } from "../details/EventDetails";
import { GROUPS, isInGroup, sentence, type Group } from "../playback/eventViews";
import { shortName } from "../playback/names";
import type { Playhead } from "../playback/Playhead";
import type { Recording } from "../playback/Recording";
import { firstIndex } from "../playback/search";
import { selectEvent, type Selection } from "../playback/selection";
import type { FightEvent } from "../playback/types";
import { clamp } from "../ui/clamp";
import { matches } from "../ui/Filter";
import { useObserved } from "../ui/observable";
import { Select } from "../ui/Select";

const ROW_HEIGHT = 22;
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

const textOf = (event: FightEvent): string => Object.values(sentence(event)).join(" ");

/** Makes a function that lists the matching events. It tests each event once, as the fight grows. */
function eventFilter(recording: Recording, group: Group, search: string) {
  const { events } = recording;
  const says = (event: FightEvent) => !search || matches(search, textOf(event));
  // A hit that lands is listed as its damage alone.
  const repeats = (event: FightEvent) =>
    group === "Main" &&
    event.type === "hit" &&
    !event.blocked &&
    recording.ofSameHit(event).length > 1;
  const kept: FightEvent[] = [];
  let seen = 0;
  return () => {
    for (const event of events.slice(seen))
      if (isInGroup(event, group) && !repeats(event) && says(event)) kept.push(event);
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
  const filter = useMemo(() => eventFilter(recording, group, search), [recording, group, search]);
  const length = useObserved(recording, () => filter().length);
  const events = filter();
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
        <Select
          aria-label="Kind of events"
          data-short
          value={group}
          options={GROUPS}
          onChange={setGroup}
        />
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
