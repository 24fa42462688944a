/** Boxes on bones lie on a model's joints only if the model has the size that they were baked at. */

import type { Recording } from "../playback/Recording";
import type { CharacterSetting } from "../playback/types";
import { cached } from "../ui/cached";
import { toScene } from "./axes";
import { displayOf, type Display } from "./display";
import { modelKey, type Model } from "./models";
import { Rig } from "./rig";

/** In metres. Nearer to the feet, the rounding of a bone's place would show in the scale. */
const LEAST_REACH = 0.1;
/** The share by which a scale may be off before a box visibly leaves its joint. */
const SLACK = 0.01;

const measured = new WeakMap<CharacterSetting, Map<Model, number | undefined>>();

function measure({ bone_samples }: CharacterSetting, model: Model, display: Display) {
  if (!bone_samples) return undefined;
  const rig = new Rig(model, { ...display, scale: 1, hide: [] }, 1);
  const scales = bone_samples.flatMap(({ clip, bone, offset }) => {
    const [baked, own] = [toScene(offset).length(), rig.jointAtStart(clip, bone)?.length()];
    return own && baked >= LEAST_REACH ? baked / own : [];
  });
  rig.dispose();
  return scales.sort((a, b) => a - b)[scales.length >> 1];
}

/** The model's scale at which its joints are where the character's clips have its bones. */
export function bakedScale(
  character: CharacterSetting | undefined,
  model: Model | undefined,
  display: Display,
): number | undefined {
  if (!character || !model) return undefined;
  const scales = measured.get(character) ?? new Map<Model, number | undefined>();
  measured.set(character, scales);
  return cached(scales, model, () => measure(character, model, display));
}

/** The characters whose `display.scale` takes their models away from their bones. */
export function misfits(recording: Recording, models: ReadonlyMap<string, Model>) {
  return Object.entries(recording.setting.characters).flatMap(([key, character]) => {
    const display = displayOf(recording, key);
    const { scale, model } = display;
    const baked = bakedScale(character, models.get(modelKey(display)), display);
    return scale && baked && Math.abs(scale / baked - 1) > SLACK
      ? { key, model, scale, baked }
      : [];
  });
}
