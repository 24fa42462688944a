/** Which key and which gamepad button does what for a character. */

import type { CharacterSetting } from "../playback/types";

type Action = { button: string } | { cast: string } | { guard: true };

export interface Control {
  label: string;
  action: Action;
  /** A KeyboardEvent's `code`: the key's place, whatever the layout prints on it. */
  code?: string | undefined;
  /** The button's index in the standard gamepad layout. */
  pad?: number | undefined;
}

const BUTTON_CODES = [..."JKLUIOHYNM"].map((letter) => `Key${letter}`);
const CAST_CODES = [..."1234567890"].map((digit) => `Digit${digit}`);
const SKILL_PADS = [2, 3, 1, 5, 7, 6];
const PAD_NAMES = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS"];

const BODY_CONTROLS: Control[] = [
  { label: "guard", action: { guard: true }, code: "KeyG", pad: 4 },
  { label: "jump", action: { button: "jump" }, code: "Space", pad: 0 },
  { label: "sprint", action: { button: "sprint" }, code: "ShiftLeft", pad: 10 },
  { label: "crouch", action: { button: "crouch" }, code: "KeyX", pad: 11 },
  { label: "roll", action: { button: "roll" }, code: "KeyR", pad: 8 },
  { label: "walk", action: { button: "walk" }, code: "KeyZ" },
  { label: "slow walk", action: { button: "slow_walk" }, code: "KeyQ" },
  { label: "fly", action: { button: "fly" }, code: "KeyF" },
];

/** A character's controls: its skills' buttons, its skills with no button, and its body's. */
export function controlsOf({ skills }: CharacterSetting): { skills: Control[]; body: Control[] } {
  const isBodys = (name: string) =>
    BODY_CONTROLS.some(({ action }) => "button" in action && action.button === name);
  const buttons = [...new Set(skills.flatMap((skill) => skill.buttons))]
    .filter((name) => !isBodys(name))
    .map((button, index) => ({ label: button, action: { button }, code: BUTTON_CODES[index] }));
  const casts = skills
    .filter((skill) => skill.buttons.length === 0)
    .map(({ id }, index) => ({ label: id, action: { cast: id }, code: CAST_CODES[index] }));
  return {
    skills: [...buttons, ...casts].map((control, index) => ({
      ...control,
      pad: SKILL_PADS[index],
    })),
    body: BODY_CONTROLS,
  };
}

export const keyName = (code: string): string => code.replace(/^Key|^Digit|Left$/, "");

export const padName = (index: number): string => PAD_NAMES[index] ?? String(index);
