import { TRACKS, type Lane, type Row, type TrackName } from "../playback/Lane";

interface TrackLook {
  title: string;
  height: number;
  /** The space above the track. */
  gap: number;
  /** A folded lane still shows the track. */
  essential?: true;
}

const LOOKS: Record<TrackName, TrackLook> = {
  skills: { title: "", height: 16, gap: 6, essential: true },
  phases: { title: "", height: 16, gap: 0, essential: true },
  hitboxes: { title: "", height: 3, gap: 1 },
  hitstops: { title: "", height: 3, gap: 1 },
  markers: { title: "Markers", height: 14, gap: 2, essential: true },
  hits: { title: "Hits", height: 14, gap: 2 },
  status: { title: "Status", height: 14, gap: 2, essential: true },
  buffs: { title: "Buffs", height: 14, gap: 2 },
  spawns: { title: "Projectiles, areas", height: 14, gap: 2 },
  motion: { title: "Motion", height: 14, gap: 2 },
  steps: { title: "Terrain", height: 14, gap: 2 },
  cues: { title: "Cues", height: 14, gap: 2 },
  hp: { title: "hp", height: 30, gap: 4, essential: true },
};

/** A track with more rows than this thins them, so that a volley does not fill the screen. */
const FULL_ROWS = 5;
const FOLDED_ROWS = 2;
const FOLDED_HP_HEIGHT = 22;

export interface RowBox {
  track: TrackName;
  /** Only a track's first row has a title. */
  title: string;
  items: Row;
  top: number;
  height: number;
}

export interface LaneBox {
  lane: Lane;
  folded: boolean;
  top: number;
  height: number;
  rows: RowBox[];
}

function layOutLane(lane: Lane, folded: boolean, top: number): LaneBox {
  const rows: RowBox[] = [];
  let y = top;
  for (const track of TRACKS) {
    const { title, gap, essential, height: full } = LOOKS[track];
    if (folded && !essential) continue;
    const all = lane.tracks[track];
    const share = Math.min(1, (folded ? FOLDED_ROWS : FULL_ROWS) / all.length);
    const height =
      folded && track === "hp" ? FOLDED_HP_HEIGHT : Math.max(2, Math.floor(full * share));
    all.forEach((items, index) => {
      y += index === 0 ? gap : Math.floor(gap * share);
      rows.push({ track, title: index === 0 ? title : "", items, top: y, height });
      y += height;
    });
  }
  return { lane, folded, top, height: y + 1 - top, rows };
}

/** Where each row of each lane goes, in pixels from the top of the first. */
export function layOut(lanes: Lane[], isFolded: (lane: Lane) => boolean): LaneBox[] {
  let top = 0;
  return lanes.map((lane) => {
    const box = layOutLane(lane, isFolded(lane), top);
    top += box.height;
    return box;
  });
}

export function sameLayout(a: LaneBox[], b: LaneBox[]): boolean {
  return (
    a.length === b.length &&
    a.every(
      ({ lane, folded, rows }, i) =>
        lane === b[i]!.lane && folded === b[i]!.folded && rows.length === b[i]!.rows.length,
    )
  );
}

export const heightOf = (layout: LaneBox[]): number =>
  layout.reduce((sum, box) => sum + box.height, 0);
