/** Where the graph's cards and wires go. A card is a skill, with a row for each route from it. */

import { Graph as Layered, layout } from "@dagrejs/dagre";

import type { Edge, Graph, Skill } from "./useCombos";

export const CARD = { width: 208, head: 32, row: 38 };
const RANK_GAP = 48;
const CARD_GAP = 16;
/** Where one link or one `cancels` gives this many routes, their wires would hide the others. */
const CROWD = 4;
/** dagre takes seconds over many more pairs than this. */
const MOST_PAIRS = 120;

interface Point {
  x: number;
  y: number;
}

export interface Card extends Point {
  skill: Skill;
  routes: Edge[];
  width: number;
  height: number;
}

export interface Wire {
  edge: Edge;
  path: string;
  isCrowded: boolean;
}

export interface Placement {
  cards: Card[];
  wires: Wire[];
  width: number;
  height: number;
}

function crowdedAmong(edges: Edge[]): Set<Edge> {
  const sizes = new Map<string | null, number>();
  for (const { pointer } of edges) sizes.set(pointer, (sizes.get(pointer) ?? 0) + 1);
  return new Set(edges.filter(({ pointer }) => sizes.get(pointer)! >= CROWD));
}

/** Moves the cards that the edges join into ranks, and gives the graph that dagre has laid out. */
function rank(cards: Map<string, Card>, edges: Edge[], crowded: Set<Edge>) {
  const layered = new Layered();
  layered.setGraph({ rankdir: "LR", ranksep: RANK_GAP, nodesep: CARD_GAP, edgesep: 6 });
  const joined = new Set(edges.flatMap(({ from, to }) => [from, to]));
  // dagre breaks a loop where its walk comes back, so it starts from the skills that open.
  const opensFirst = [...cards.values()].toSorted(
    (a, b) => Number(a.skill.start === "follow_up") - Number(b.skill.start === "follow_up"),
  );
  for (const { skill, width, height } of opensFirst)
    if (joined.has(skill.id)) layered.setNode(skill.id, { width, height });
  // dagre puts the target of a later edge higher, and the wires of a card should not cross.
  for (const edge of edges.toReversed())
    layered.setEdge(edge.from, edge.to, { weight: crowded.has(edge) ? 1 : 4 });
  if (joined.size > 0) layout(layered);
  for (const id of joined) {
    const [card, { x, y }] = [cards.get(id)!, layered.node(id) as Point];
    Object.assign(card, { x: x - card.width / 2, y: y - card.height / 2 });
  }
  return layered;
}

/** Fills columns under the ranked cards with the rest, each in the shortest column. */
function shelve(loose: Card[], { width, height }: { width: number; height: number }) {
  const pitch = CARD.width + RANK_GAP;
  const count = Math.max(3, Math.round(width / pitch), Math.ceil(Math.sqrt(loose.length / 4)));
  const columns = Array<number>(count).fill(height && height + 2 * CARD_GAP);
  for (const card of loose) {
    const y = Math.min(...columns);
    const column = columns.indexOf(y);
    Object.assign(card, { x: column * pitch, y });
    columns[column] = y + card.height + CARD_GAP / 2;
  }
}

const extentOf = (cards: Card[]) => ({
  width: Math.max(0, ...cards.map(({ x, width }) => x + width)),
  height: Math.max(0, ...cards.map(({ y, height }) => y + height)),
});

/** A wire leaves its row, runs level past each rank in between, and enters its target's head. */
function pathOf(from: Card, row: number, to: Card, bends: Point[]): string {
  const way = to.x < from.x ? -1 : 1;
  const isBeside = to.x === from.x;
  const start = {
    x: from.x + (way > 0 ? from.width : 0),
    y: from.y + CARD.head + (row + 0.5) * CARD.row,
  };
  const end = { x: to.x + (way < 0 || isBeside ? to.width : 0), y: to.y + CARD.head / 2 };
  // dagre's points alternate between the gaps and the ranks, after one on the first card's border.
  const passes = bends
    .slice(1, -1)
    .filter((_, index) => index % 2 === 1)
    .flatMap(({ x, y }) => [-way, way].map((side) => ({ x: x + (side * CARD.width) / 2, y })));
  const points = [start, ...passes, end];
  const curves = points.slice(1).map(({ x, y }, index) => {
    const last = points[index]!;
    const middle = isBeside ? x + RANK_GAP * 0.7 : (last.x + x) / 2;
    return `C${middle},${last.y} ${middle},${y} ${x},${y}`;
  });
  return `M${start.x},${start.y} ${curves.join(" ")}`;
}

export function place({ nodes, edges }: Graph): Placement {
  const written = edges.filter(({ pointer }) => pointer !== null);
  const cards = new Map(
    nodes.map((skill): [string, Card] => {
      const routes = written.filter(({ from }) => from === skill.id);
      const height = CARD.head + routes.length * CARD.row;
      return [skill.id, { skill, routes, x: 0, y: 0, width: CARD.width, height }];
    }),
  );
  const wired = written.filter(({ from, to }) => from !== to);
  const crowded = crowdedAmong(wired);
  const ranking = wired.length > MOST_PAIRS ? wired.filter((edge) => !crowded.has(edge)) : wired;
  const layered = rank(cards, ranking.slice(0, 2 * MOST_PAIRS), crowded);
  const all = [...cards.values()];
  const isRanked = ({ skill }: Card) => layered.hasNode(skill.id);
  shelve(
    all.filter((card) => !isRanked(card)),
    extentOf(all.filter(isRanked)),
  );
  const wires = wired.map((edge) => {
    const [from, to] = [cards.get(edge.from)!, cards.get(edge.to)!];
    const bends = (layered.edge(edge.from, edge.to) as { points: Point[] } | undefined)?.points;
    const path = pathOf(from, from.routes.indexOf(edge), to, bends ?? []);
    return { edge, path, isCrowded: crowded.has(edge) };
  });
  return { cards: all, wires, ...extentOf(all) };
}
