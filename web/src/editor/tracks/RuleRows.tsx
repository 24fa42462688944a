/** Tracks for what follows from the markers. They have no parts of their own, and move with those. */

import { GitFork, Shield, type LucideIcon } from "lucide-react";
import type { CSSProperties } from "react";

import { numberOf, objectOf, textOf } from "../../api/json";
import type { Layout } from "./layout";

interface Stretch {
  from: number;
  to: number;
  text: string;
  help: string;
  partial?: boolean;
}

const SHORT_NAMES = { commit: "hj", branch: "cs", free: "bs" };

function frameOf({ markers, clipEvents }: Layout, marker: keyof typeof SHORT_NAMES) {
  const names = [marker, SHORT_NAMES[marker]];
  return [...markers, ...clipEvents].find(({ name }) => names.includes(name))?.from;
}

function armorOf(layout: Layout): Stretch[] {
  const [commit = 1, free] = [frameOf(layout, "commit"), frameOf(layout, "free")];
  const level = numberOf(layout.skill.armor) ?? 1;
  if (free === undefined || level <= 0) return [];
  const rule = `A hit needs an armor_break of ${level} to stun`;
  return [
    {
      from: 1,
      to: Math.min(commit, free) - 1,
      text: "can be launched",
      help: `${rule}, unless it takes the actor off its feet.`,
      partial: true,
    },
    { from: commit, to: free - 1, text: `level ${level}`, help: `${rule}.` },
  ];
}

function comboOf(layout: Layout): Stretch[] {
  const combo = objectOf(layout.skill.combo);
  const branch = frameOf(layout, "branch");
  if (branch === undefined) return [];
  const { open_for: openFor } = combo;
  const longer =
    typeof openFor === "number" && openFor > 0 ? `${openFor} frames` : (textOf(openFor) ?? "");
  const side = (name: string, from: number, to: number, more = "") => {
    const skill = textOf(combo[name]);
    const text = `${name}: ${skill}${more && `, and for ${more} more`}`;
    const help = `A press of ${textOf(combo.button) ?? "the button"} here chooses ${skill}.`;
    return skill === undefined ? [] : [{ from, to, text, help }];
  };
  return [...side("early", 1, branch - 1), ...side("late", branch, layout.total, longer)];
}

interface RuleRowProps {
  icon: LucideIcon;
  name: string;
  summary: string;
  tone: string;
  stretches: Stretch[];
}

function RuleRow({ icon: Icon, name, summary, tone, stretches }: RuleRowProps) {
  const shown = stretches.filter(({ from, to }) => from <= to);
  if (shown.length === 0) return null;
  return (
    <div className="track-row">
      <div className="track-name">
        <Icon aria-hidden /> {name}
        <bdi className="grow ellipsis faint">{summary}</bdi>
      </div>
      <div className="lane">
        {shown.map(({ from, to, text, help, partial }) => (
          <div
            key={from}
            className={`bar rule fixed ${partial ? "partial" : ""}`}
            style={{ "--from": from, "--to": to, "--tone": `var(--${tone})` } as CSSProperties}
            role="img"
            aria-label={`${name}, frames ${from} to ${to}, ${text}`}
            title={`Frames ${from} to ${to}. ${help}`}
          >
            <bdi className="ellipsis">{text}</bdi>
          </div>
        ))}
      </div>
    </div>
  );
}

export function RuleRows({ layout }: { layout: Layout }) {
  const button = textOf(objectOf(layout.skill.combo).button) ?? "";
  return (
    <>
      <RuleRow
        icon={Shield}
        name="Armor"
        summary="before free"
        tone="block"
        stretches={armorOf(layout)}
      />
      <RuleRow
        icon={GitFork}
        name="Combo"
        summary={button}
        tone="stun"
        stretches={comboOf(layout)}
      />
    </>
  );
}
