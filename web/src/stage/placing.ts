/** Moves labels, as boxes on the screen, until none covers another. */

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const GAP = 2;
/** More boxes than this are a crowd, which has no room to spread into. */
const MOST_SPREAD = 16;
const SPREADING_PASSES = 8;

const isLevel = (a: Box, b: Box) => a.top < b.top + b.height && b.top < a.top + a.height;
export const overlaps = (a: Box, b: Box) =>
  isLevel(a, b) && a.left < b.left + b.width && b.left < a.left + a.width;
const middleOf = (box: Box) => box.left + box.width / 2;

/** Pushes boxes that overlap apart, to the left and the right, so that each gives way a little. */
export function spreadOut(boxes: Box[]): void {
  if (boxes.length > MOST_SPREAD) return;
  const pairs = boxes
    .toSorted((a, b) => middleOf(a) - middleOf(b))
    .flatMap((left, index, all) => all.slice(index + 1).map((right) => [left, right] as const));
  for (let pass = 0; pass < SPREADING_PASSES; pass++)
    for (const [left, right] of pairs) {
      const overlap = left.left + left.width + GAP + 1 - right.left;
      if (!isLevel(left, right) || overlap <= 0) continue;
      left.left -= overlap / 2;
      right.left += overlap / 2;
    }
}

/** Each of these moves a box just past another box that it overlaps. */
const WAYS: ((box: Box, past: Box) => Box)[] = [
  (box, past) => ({ ...box, top: past.top - box.height - GAP }),
  (box, past) => ({ ...box, top: past.top + past.height + GAP }),
  (box, past) => ({ ...box, left: past.left - box.width - GAP }),
  (box, past) => ({ ...box, left: past.left + past.width + GAP }),
];

/** The nearest place, straight up, down or to a side, that is within `room` and clear of `taken`. */
export function freePlace(box: Box, taken: Box[], room: Box, reach: number): Box | undefined {
  const inside = (each: Box): Box => ({
    ...each,
    left: Math.max(room.left, Math.min(each.left, room.left + room.width - each.width)),
    top: Math.max(room.top, Math.min(each.top, room.top + room.height - each.height)),
  });
  const start = inside(box);
  const distance = ({ left, top }: Box) => Math.hypot(left - start.left, top - start.top);
  const obstacleOf = (each: Box) => taken.find((other) => overlaps(each, other));
  if (!obstacleOf(start)) return start;
  return WAYS.map((way) => {
    let place = start;
    for (let past; distance(place) <= reach && (past = obstacleOf(place));)
      place = way(place, past);
    return place;
  })
    .filter((place) => distance(place) <= reach && !obstacleOf(inside(place)))
    .map(inside)
    .sort((a, b) => distance(a) - distance(b))[0];
}
