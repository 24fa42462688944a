/** What the stage reads from a character's `display`, which may hold anything else too. */

import type { Recording } from "../playback/Recording";

export interface Display {
  /** The name of an uploaded model. */
  model: string | undefined;
  /** Without it the model is made as tall as the character. */
  scale: number | undefined;
  /** The model's nodes to leave out, such as spare weapons. */
  hide: string[];
  /** The model's animation for each clip whose id is not its name. */
  animations: [clip: string, animation: string][];
}

export function displayOf(recording: Recording, character: string): Display {
  const { model, scale, hide, animations } = recording.setting.characters[character]?.display ?? {};
  return {
    model: typeof model === "string" ? model : undefined,
    scale: typeof scale === "number" && scale > 0 ? scale : undefined,
    hide: Array.isArray(hide) ? hide.map(String) : [],
    animations: Object.entries(animations ?? {}).map(([clip, name]) => [clip, String(name)]),
  };
}
