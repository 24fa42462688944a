/** What the stage reads from a character's `display`, which may hold anything else too. */

import { Color } from "three";
import type { Recording } from "../playback/Recording";

export interface Display {
  /** The colour of the plain figure or the prop. The default is the team's colour. */
  color: string | undefined;
  /** The name of an uploaded model. */
  model: string | undefined;
  /** Without a scale, the model is made as tall as the character. */
  scale: number | undefined;
  /** The model's nodes to leave out, such as spare weapons. */
  hide: string[];
  /** The joint whose motion is the character's, where an import's `root` option chose one. */
  root: string | undefined;
  /** The model's animation for each clip whose id is not its name. */
  animations: [clip: string, animation: string][];
}

const isColor = (value: unknown): value is string =>
  typeof value === "string" &&
  (/^#([\da-f]{3}){1,2}$/i.test(value) || Object.hasOwn(Color.NAMES, value.toLowerCase()));

/** Each `display.color` of a fight that is not a colour, as JSON. */
export function unreadColors({ setting }: Recording): string[] {
  const colors = Object.values(setting.characters).map(({ display }) => display?.color);
  const unread = colors.filter((color) => color !== undefined && !isColor(color));
  return [...new Set(unread.map((color) => JSON.stringify(color)))];
}

export function displayOf(recording: Recording, character: string): Display {
  const { color, model, scale, hide, root, animations } =
    recording.setting.characters[character]?.display ?? {};
  return {
    color: isColor(color) ? color : undefined,
    model: typeof model === "string" ? model : undefined,
    scale: typeof scale === "number" && scale > 0 ? scale : undefined,
    hide: Array.isArray(hide) ? hide.map(String) : [],
    root: typeof root === "string" ? root : undefined,
    animations: Object.entries(animations ?? {}).map(([clip, name]) => [clip, String(name)]),
  };
}
