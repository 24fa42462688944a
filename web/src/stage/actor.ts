/** One actor's body on the stage: a model or the plain figure, its mark on the ground, its hurtboxes. */

import * as THREE from "three";
import { phaseColor } from "../playback/colors";

import type { ActorState, CharacterSetting } from "../playback/types";
import { cssValue } from "../ui/theme";
import { rotationToScene, toScene, yawToScene } from "./axes";
import type { Display } from "./display";
import { Figure } from "./figure";
import { discard, Keyed, type Materials } from "./keyed";
import type { Model } from "./models";
import { poseOf } from "./poses";
import { Rig } from "./rig";
import { SCENERY } from "./scenery";
import { shapeSignature, ShapeView } from "./shapes";

export interface Appearance {
  character: Pick<CharacterSetting, "radius" | "height" | "hurtboxes">;
  /** The team's colour. */
  color: string;
  isObject: boolean;
  display: Display;
  model: Model | undefined;
}

/** A ring with an arrowhead toward where the actor faces. */
function groundMark(radius: number, material: THREE.Material): THREE.Object3D {
  const ring = new THREE.RingGeometry(radius, radius + 0.035, 40);
  const arrow = new THREE.CircleGeometry(0.12, 3, -Math.PI / 2).translate(0, -radius - 0.1, 0);
  return new THREE.Group().add(
    ...[ring, arrow].map(
      (flat) => new THREE.Mesh(flat.rotateX(-Math.PI / 2).translate(0, 0.01, 0), material),
    ),
  );
}

export class ActorView {
  private readonly object = new THREE.Group();
  private readonly body = new THREE.Group();
  private readonly hurtboxes = new Keyed<ShapeView>();
  private readonly figure: Figure | undefined;
  private readonly rig: Rig | undefined;
  /** The model's animations that the last tick played. */
  playing: string[] = [];

  constructor(
    scene: THREE.Scene,
    private readonly materials: Materials,
    private readonly appearance: Appearance,
  ) {
    const { character, color, isObject, display, model } = appearance;
    const { radius, height } = character;
    if (model) {
      this.rig = new Rig(model, display, height);
      this.body.add(this.rig.object);
    } else if (isObject) {
      const barrel = new THREE.CylinderGeometry(radius, radius, height, 12).translate(
        0,
        height / 2,
        0,
      );
      const wood = { color: display.color ?? SCENERY.prop, flatShading: true };
      this.body.add(new THREE.Mesh(barrel, materials.get(THREE.MeshLambertMaterial, wood)));
    } else {
      this.figure = new Figure(materials, display.color ?? color, character);
      this.body.add(this.figure.object);
    }
    if (!isObject)
      this.object.add(groundMark(radius, materials.get(THREE.MeshBasicMaterial, { color })));
    scene.add(this.object.add(this.body));
  }

  show(actor: ActorState, seconds: number, hitboxOpen: boolean, withHurtboxes: boolean): void {
    const { character, isObject } = this.appearance;
    const pose = poseOf(actor, seconds, hitboxOpen);
    this.object.position.copy(toScene(actor.position));
    this.object.rotation.y = yawToScene(actor.yaw);
    this.object.visible = !(isObject && actor.state === "dead");
    this.figure?.show(pose, actor.phase === null ? undefined : phaseColor(actor.phase));
    this.playing = this.rig?.show(actor, seconds) ?? [];
    // A clip has a posture of its own. Without one, a model leans and falls as the figure does.
    const tilt = isObject || this.playing.length > 0 ? 0 : THREE.MathUtils.degToRad(pose.tilt);
    const lying = Math.abs(Math.sin(tilt)) ** 3;
    this.body.rotation.x = tilt;
    this.body.position.set(0, 0.18 * lying, (-Math.sign(tilt) * lying * character.height) / 2);

    const shown =
      withHurtboxes && actor.state !== "dead" ? (actor.hurtboxes ?? character.hurtboxes) : [];
    shown.forEach(({ shape }, index) => {
      const dashed = actor.invulnerable === true;
      const style = { color: cssValue(dashed ? "cue" : "good"), fill: 0.05, line: 0.45, dashed };
      const key = `${index} ${dashed} ${shapeSignature(shape)}`;
      const view = this.hurtboxes.get(
        key,
        () => new ShapeView(this.object, this.materials, shape, style),
      );
      view.object.name = `hurtbox ${index}`;
      view.object.position.copy(toScene(shape.offset));
      view.object.quaternion.copy(rotationToScene(shape.rotation));
    });
    this.hurtboxes.sweep();
  }

  dispose(): void {
    // The model's geometry is shared with its other copies, so remove the model before discarding.
    this.rig?.dispose();
    discard(this.object);
  }
}
