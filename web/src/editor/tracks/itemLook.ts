/** How a timeline item is shown on its track. */

import {
  ArrowRight,
  ArrowUp,
  BadgePlus,
  Box,
  CircleDashed,
  CircleDot,
  CircleX,
  Crosshair,
  Droplet,
  Gauge,
  Ghost,
  Hand,
  HeartPulse,
  Link,
  LocateFixed,
  Pause,
  PersonStanding,
  Play,
  Repeat,
  RotateCw,
  Shield,
  SlidersHorizontal,
  Sparkle,
  Sparkles,
  Swords,
  Timer,
  Volume2,
  Zap,
  type LucideIcon,
} from "lucide-react";

import { getAt, listOf, textOf, type Json, type JsonObject } from "../../api/json";

/** Each type's icon, and the name of its colour among the design's tokens. */
const LOOKS = new Map<string, [LucideIcon, string]>([
  ["hit", [Box, "active"]],
  ["damage", [Swords, "active"]],
  ["grab", [Hand, "active"]],
  ["throw", [Hand, "active"]],
  ["heal", [HeartPulse, "good"]],
  ["hurtbox", [PersonStanding, "good"]],
  ["projectile", [Crosshair, "projectile"]],
  ["area", [CircleDashed, "area"]],
  ["summon", [BadgePlus, "area"]],
  ["buff", [Sparkles, "buff"]],
  ["remove_buff", [Sparkles, "buff"]],
  ["modifier", [SlidersHorizontal, "buff"]],
  ["resource", [Droplet, "buff"]],
  ["trigger", [Zap, "buff"]],
  ["invulnerable", [Ghost, "block"]],
  ["armor", [Shield, "block"]],
  ["move", [ArrowRight, "motion"]],
  ["jump", [ArrowUp, "motion"]],
  ["teleport", [LocateFixed, "motion"]],
  ["dismiss", [CircleX, "area"]],
  ["turn", [RotateCw, "motion"]],
  ["link", [Link, "stun"]],
  ["cast", [Play, "stun"]],
  ["cooldown", [Timer, "stun"]],
  ["speed", [Gauge, "accent"]],
  ["loop", [Repeat, "accent"]],
  ["hold", [Pause, "accent"]],
  ["sound", [Volume2, "cue"]],
  ["particle", [Sparkle, "cue"]],
]);

export function itemLook(type: Json | undefined) {
  const [icon, color] = LOOKS.get(textOf(type) ?? "") ?? [CircleDot, "muted"];
  return { icon, color: `var(--${color})` };
}

/** The fields that best tell one item from another of its type, and how each reads. */
const SUMMARY_FIELDS: [field: string, text: string][] = [
  ["description", "%"],
  ["name", "%"],
  ["skill", "%"],
  ["level", "level %"],
  ["buff", "%"],
  ["projectile", "%"],
  ["area", "%"],
  ["character", "%"],
  ["damage", "% damage"],
  ["distance", "% m"],
  ["resource", "%"],
  ["amount", "%"],
  ["attribute", "%"],
  ["speed", "× %"],
  ["times", "% times"],
  ["while", "while %"],
  ["duration", "for %"],
  ["on", "on %"],
  ["mode", "%"],
  ["direction", "%"],
  ["part", "%"],
];

function targetsOf(link: JsonObject): string {
  const names = (list: Json[]) => list.flatMap((name) => textOf(name) ?? []);
  const tags = names(listOf(link.tags)).map((tag) => `any ${tag}`);
  return [...names([link.skill ?? null, ...listOf(link.skills)]), ...tags].join(", ");
}

export function summaryOf(item: JsonObject): string {
  if (item.type === "link" && !item.description) return targetsOf(item);
  for (const [field, text] of SUMMARY_FIELDS) {
    const value = getAt(item, [field]);
    if (typeof value === "string" || typeof value === "number")
      return text.replace("%", () => String(value));
  }
  return "";
}
