export const KINDS = [
  "skills",
  "characters",
  "scenarios",
  "buffs",
  "projectiles",
  "areas",
  "clips",
  "arenas",
  "rules",
] as const;

export type Kind = (typeof KINDS)[number];

export const isKind = (name: string): name is Kind => (KINDS as readonly string[]).includes(name);
