import {
  Clapperboard,
  CircleDashed,
  Crosshair,
  Map,
  Mountain,
  Scale,
  Sparkles,
  User,
  Zap,
  type LucideIcon,
} from "lucide-react";

import type { Kind } from "../api/kinds";

/** Each kind in a sentence, and what it is for. */
export const NOUNS: Record<Kind, { noun: string; icon: LucideIcon; purpose: string }> = {
  skills: {
    noun: "skill",
    icon: Zap,
    purpose: "A skill is a timeline of phases, hits and effects.",
  },
  characters: {
    noun: "character",
    icon: User,
    purpose: "A character has attributes, skills and a policy that plays it.",
  },
  scenarios: {
    noun: "scenario",
    icon: Map,
    purpose: "A scenario says who fights, where, and with what inputs.",
  },
  buffs: {
    noun: "buff",
    icon: Sparkles,
    purpose: "A buff changes its bearer for a time: a poison, a shield, a slow.",
  },
  projectiles: {
    noun: "projectile",
    icon: Crosshair,
    purpose: "A projectile flies along a path and carries a hit.",
  },
  areas: {
    noun: "area",
    icon: CircleDashed,
    purpose: "An area stays in a place and hits those inside it.",
  },
  clips: {
    noun: "clip",
    icon: Clapperboard,
    purpose: "A clip is an animation's length, events and root motion.",
  },
  arenas: {
    noun: "arena",
    icon: Mountain,
    purpose: "An arena is the ground, walls and water of a fight.",
  },
  rules: {
    noun: "rule set",
    icon: Scale,
    purpose: "Rules hold a game's own formulas, such as what armour does.",
  },
};
