/** Where a bot can play. A bot names no character, so its skills tell which it is for. */
import { getAt, listOf, objectOf, textOf, type Json, type JsonObject } from "../api/json";
import { definitionsOf, idsOf } from "../api/library";
import { partsOf } from "../playback/decisions";

/** An actor of a scenario. */
export interface Seat {
  id: string;
  /** Its index in the scenario's `actors`. */
  place: number;
  team: string;
  /** Undefined for one that is defined inline. */
  character: string | undefined;
  skills: string[];
  /** The bot that plays it as things stand. */
  bot: string | undefined;
}

export const textsOf = (list: Json | undefined): string[] =>
  listOf(list).flatMap((item) => textOf(item) ?? []);

export function skillsOfBot(bot: Json | undefined): string[] {
  const actions = textsOf(getAt(bot, ["does"])).map(partsOf);
  return [...new Set(actions.flatMap(({ verb, object }) => (verb === "cast" && object) || []))];
}

/** An unsaved scenario may hold anything. */
export function seatsOf(scenario: Json | undefined, library: JsonObject): Seat[] {
  return listOf(getAt(scenario, ["actors"])).flatMap((entry, place) => {
    const actor = objectOf(entry);
    const [id, named] = [textOf(actor.id), textOf(actor.character)];
    if (id === undefined) return [];
    const character = objectOf(named ? getAt(library, ["characters", named]) : actor.character);
    const bot = textOf(actor.bot ?? (actor.policy ? undefined : character.bot));
    const skills = textsOf(character.skills);
    return { id, place, team: textOf(actor.team) ?? id, character: named, skills, bot };
  });
}

/** Half of the skills are enough: the service then says what else does not fit. */
function knowsKit(known: string[], { skills }: Seat): boolean {
  const shared = skills.filter((skill) => known.includes(skill)).length;
  return shared > 0 && 2 * shared >= skills.length;
}

export const botsFor = (seat: Seat, library: JsonObject): string[] =>
  Object.entries(definitionsOf(library, "bots"))
    .filter(([, bot]) => knowsKit(skillsOfBot(bot), seat))
    .map(([id]) => id);

/** The actors of one character in one team share a bot. */
export function alikeAmong(seats: Seat[]): [Seat, ...Seat[]][] {
  const groups = new Map<string, [Seat, ...Seat[]]>();
  for (const seat of seats) {
    const key = JSON.stringify([seat.team, seat.character ?? seat.place]);
    if (!groups.get(key)?.push(seat)) groups.set(key, [seat]);
  }
  return [...groups.values()];
}

/** The actors that a bot plays in a scenario, or else those that it could play best. */
export function seatsOfBot(id: string, seats: Seat[], library: JsonObject): Seat[] {
  const own = seats.filter(({ bot }) => bot === id);
  if (own.length > 0) return own;
  const known = skillsOfBot(getAt(library, ["bots", id]));
  const able = alikeAmong(seats).filter(([seat]) => knowsKit(known, seat));
  // A study names a bot after its scenario, team and character.
  const named = (name: string | undefined) => `${id}.`.includes(`.${name}.`);
  const rank = ([{ team, character }]: (typeof able)[number]) =>
    Number(named(team)) + Number(named(character));
  return able.sort((a, b) => rank(b) - rank(a))[0] ?? [];
}

export const seatsIn = (scenario: string, library: JsonObject): Seat[] =>
  seatsOf(getAt(library, ["scenarios", scenario]), library);

/** A scenario for a bot: one that it plays in, or learned in, before any other that it suits. */
export function homeOf(id: string, library: JsonObject): string | undefined {
  const ranked = idsOf(library, "scenarios").flatMap((scenario) => {
    const [seat] = seatsOfBot(id, seatsIn(scenario, library), library);
    const rank = 2 * Number(seat?.bot === id) + Number(id.startsWith(`${scenario}.`));
    return seat ? { scenario, rank } : [];
  });
  return ranked.sort((a, b) => b.rank - a.rank)[0]?.scenario;
}

/** The overrides that give these actors to a bot. */
export const seating = (id: string, seats: Seat[]): Record<string, string> =>
  Object.fromEntries(
    seats.filter(({ bot }) => bot !== id).map(({ place }) => [`/scenario/actors/${place}/bot`, id]),
  );

/** The `learn` request that goes on from a bot: by self-play if bots play all the other teams too. */
export function furtherTraining(
  id: string,
  wanted: string | undefined,
  library: JsonObject,
): JsonObject {
  const scenario = wanted ?? homeOf(id, library);
  if (scenario === undefined) return {};
  const seats = seatsIn(scenario, library);
  const own = seatsOfBot(id, seats, library);
  if (!own[0]) return { scenario };
  const { team } = own[0];
  const others = seats.filter((seat) => seat.team !== team && seat.skills.length > 0);
  const selfPlay = others.length > 0 && others.every(({ bot }) => bot !== undefined);
  return { scenario, ...(!selfPlay && { team }), overrides: seating(id, own) };
}
