import {
  Bot,
  Clapperboard,
  CircleDashed,
  Crosshair,
  Map,
  Mountain,
  Package,
  Scale,
  Sparkles,
  User,
  Zap,
  type LucideIcon,
} from "lucide-react";

import { KINDS, type Kind } from "../api/kinds";

const ICONS: Partial<Record<Kind, LucideIcon>> = {
  skills: Zap,
  characters: User,
  scenarios: Map,
  buffs: Sparkles,
  projectiles: Crosshair,
  areas: CircleDashed,
  clips: Clapperboard,
  arenas: Mountain,
  rules: Scale,
  bots: Bot,
};

export const iconOf = (kind: Kind) => ICONS[kind] ?? Package;

/** The kinds in the order of their icons above, and then those that have none. */
export const LISTED_KINDS = [...new Set([...(Object.keys(ICONS) as Kind[]), ...KINDS])];
