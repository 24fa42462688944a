/** Actors' ids, shortened for tight places so that they still differ. */
import { cached } from "../ui/cached";
import type { Setting } from "./types";

/** The width of a short name, in Latin letters. */
const ROOM = 17;
/** A piece may start this many letters early, to start with a word. */
const LEAD_IN = 3;

const segmenter = new Intl.Segmenter();
const lettersOf = (text: string) => [...segmenter.segment(text)].map(({ segment }) => segment);
const widthOf = (letters: string[]) =>
  letters.reduce((sum, letter) => sum + (/[\u2e80-\u{10ffff}]/u.test(letter) ? 2 : 1), 0);

/** The index at which a name starts to differ from another. */
function firstDifference(name: string[], other: string[]): number {
  const fork = name.findIndex((letter, index) => letter !== other[index]);
  if (fork < 0) return Math.max(0, name.length - LEAD_IN);
  const word = name.slice(0, fork).findLastIndex((letter) => /[\s_.-]/.test(letter)) + 1;
  return fork - word <= LEAD_IN ? word : fork;
}

/** Keeps the start of the name, and the start of each piece that differs from another name. */
function shorten(name: string[], others: string[][]): string {
  const starts = [...new Set([0, ...others.map((other) => firstDifference(name, other))])].sort(
    (a, b) => a - b,
  );
  const pieces = starts.map((start, index) => ({
    letters: name.slice(start, starts[index + 1]),
    end: "",
  }));
  const shown = ({ letters, end }: (typeof pieces)[number]) => widthOf(letters) + end.length;
  while (pieces.reduce((sum, piece) => sum + shown(piece), 0) > ROOM) {
    const widest = pieces.reduce((a, b) => (shown(b) > shown(a) ? b : a));
    if (widest.letters.length <= LEAD_IN + 1) break;
    widest.letters.pop();
    widest.end = "…";
  }
  return pieces.map(({ letters, end }) => letters.join("") + end).join("");
}

const known = new WeakMap<Setting, Map<string, string>>();

export function shortName(setting: Setting, id: string): string {
  const names = cached(known, setting, () => new Map());
  return cached(names, id, () => {
    // A summon's id is its summoner's, a slash and a count.
    const [root = id, ...count] = id.split("/");
    const others = setting.actors.flatMap((actor) => (actor.id === root ? [] : actor.id));
    return [shorten(lettersOf(root), others.map(lettersOf)), ...count].join("/");
  });
}
