/** What has lately happened to each actor, which the way it stands depends on. */

import type { Recording } from "../playback/Recording";
import { firstIndex } from "../playback/search";
import type { EventOf } from "../playback/types";
import { cached } from "../ui/cached";

export interface Past {
  /** The last attack on the actor, and the last that stunned it. */
  hit: EventOf<"hit"> | undefined;
  stun: EventOf<"hit"> | undefined;
  /** The start of its last reaction, which may come from a throw. */
  reaction: EventOf<"move_start"> | undefined;
  /** The state that it was in before that reaction. */
  felledIn: string | undefined;
  landing: EventOf<"land"> | undefined;
  /** The start of its present state, and of the one before. */
  state: EventOf<"state"> | undefined;
  earlier: EventOf<"state"> | undefined;
  /** How many skills it has started. */
  casts: number;
}

class Story {
  readonly hits: EventOf<"hit">[] = [];
  readonly stuns: EventOf<"hit">[] = [];
  readonly reactions: EventOf<"move_start">[] = [];
  readonly landings: EventOf<"land">[] = [];
  readonly states: EventOf<"state">[] = [];
  readonly casts: EventOf<"skill_start">[] = [];
}

/** A recording only grows, so each event is sorted once. */
const indexes = new WeakMap<Recording, { read: number; stories: Map<string, Story> }>();

function storyOf(recording: Recording, actor: string): Story {
  const index = cached(indexes, recording, () => ({ read: 0, stories: new Map<string, Story>() }));
  const of = (id: string) => cached(index.stories, id, () => new Story());
  for (let event; (event = recording.events[index.read]); index.read++) {
    if (event.type === "state") of(event.actor).states.push(event);
    else if (event.type === "skill_start") of(event.actor).casts.push(event);
    else if (event.type === "land") of(event.actor).landings.push(event);
    else if (event.type === "move_start" && event.mode === "reaction")
      of(event.actor).reactions.push(event);
    else if (event.type === "hit" && event.attack !== false) {
      of(event.target).hits.push(event);
      if (event.stun > 0 || event.reaction) of(event.target).stuns.push(event);
    }
  }
  return of(actor);
}

const countUpTo = (events: { tick: number }[], tick: number) =>
  firstIndex(events, (event) => event.tick > tick);

export function pastOf(recording: Recording, actor: string, tick: number): Past {
  const { hits, stuns, reactions, landings, states, casts } = storyOf(recording, actor);
  const last = <Event extends { tick: number }>(events: Event[], upTo = tick) =>
    events[countUpTo(events, upTo) - 1];
  const reaction = last(reactions);
  return {
    hit: last(hits),
    stun: last(stuns),
    reaction,
    felledIn: reaction && last(states, reaction.tick - 1)?.state,
    landing: last(landings),
    state: last(states),
    earlier: states[countUpTo(states, tick) - 2],
    casts: countUpTo(casts, tick),
  };
}
