/** How each kind of item is drawn. Kinds differ in shape or label as well as in colour. */

export type Glyph = "diamond" | "hollow" | "flag" | "loop" | "cross" | "note" | "spark" | "dot";

export interface Look {
  /** A colour's name in tokens.css. */
  color: string;
  /** An item that lasts is a bar, and an item on one tick is a glyph. */
  bar?: "solid" | "tinted" | "hatched" | "title";
  glyph?: Glyph;
}

const LOOKS: Record<string, Look> = {
  skill: { color: "text", bar: "title" },
  startup: { color: "startup", bar: "solid" },
  active: { color: "active", bar: "solid" },
  recovery: { color: "recovery", bar: "solid" },
  phase: { color: "phase", bar: "solid" },
  hold: { color: "cue", bar: "hatched" },
  hitbox: { color: "active", bar: "solid" },
  stun: { color: "stun", bar: "solid" },
  blockstun: { color: "block", bar: "solid" },
  hitstop: { color: "cue", bar: "solid" },
  guarding: { color: "block", bar: "tinted" },
  invulnerable: { color: "cue", bar: "tinted" },
  armor: { color: "stun", bar: "tinted" },
  grab: { color: "stun", bar: "tinted" },
  buff: { color: "buff", bar: "tinted" },
  projectile: { color: "projectile", bar: "tinted" },
  area: { color: "area", bar: "tinted" },
  move: { color: "block", bar: "tinted" },
  state: { color: "motion", bar: "tinted" },
  hit: { color: "active", glyph: "diamond" },
  blocked: { color: "block", glyph: "hollow" },
  evade: { color: "muted", glyph: "cross" },
  marker: { color: "stun", glyph: "flag" },
  loop: { color: "accent", glyph: "loop" },
  cast_refused: { color: "danger", glyph: "cross" },
  move_failed: { color: "danger", glyph: "cross" },
  sound: { color: "muted", glyph: "note" },
  particle: { color: "muted", glyph: "spark" },
  damage: { color: "danger" },
  shielded: { color: "block" },
  heal: { color: "good" },
  death: { color: "text" },
};

const PLAIN: Look = { color: "muted", glyph: "dot" };

export const lookOf = (kind: string): Look => LOOKS[kind] ?? PLAIN;
