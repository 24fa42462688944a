/** One actor's body on the stage: a model or the plain figure, its mark on the ground, its hurtboxes. */

import * as THREE from "three";
import { phaseColor } from "../playback/colors";

import type { CharacterSetting } from "../playback/types";
import { cssValue } from "../ui/theme";
import { Performer } from "./acting";
import { rotationToScene, toScene, yawToScene } from "./axes";
import type { Display } from "./display";
import { Figure } from "./figure";
import { discard, Keyed, type Materials } from "./keyed";
import type { Model } from "./models";
import type { Moment } from "./moment";
import { STANDING, type Pose } from "./poses";
import { Rig } from "./rig";
import { SCENERY } from "./scenery";
import { shapeSignature, ShapeView } from "./shapes";

export interface Appearance {
  character: Pick<CharacterSetting, "radius" | "height" | "hurtboxes">;
  /** The team's colour. */
  color: string;
  isObject: boolean;
  /** The plain figure has a blade only if its character has skills. */
  armed: boolean;
  display: Display;
  model: Model | undefined;
}

export interface Staging {
  /** The mark lies so far below the feet, which shows how high a body flies. */
  altitude: number;
  /** It stands in front of someone much smaller. */
  faint: boolean;
  withHurtboxes: boolean;
}

const FLASH_SECONDS = 0.06;

/** It is 0 upright, and 1 flat. */
const lyingShare = ({ pitch }: Pose) => Math.abs(Math.sin(THREE.MathUtils.degToRad(pitch))) ** 3;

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
  private readonly performer = new Performer();
  private readonly mark: THREE.Object3D;
  /** The model's animations that the last tick played. */
  playing: string[] = [];
  /** How high above its place the body reached on that tick. */
  top = 0;

  constructor(
    scene: THREE.Scene,
    private readonly materials: Materials,
    private readonly appearance: Appearance,
  ) {
    const { character, color, isObject, armed, display, model } = appearance;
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
      this.figure = new Figure(materials, display.color ?? color, character, armed);
      this.body.add(this.figure.object);
    }
    this.mark = groundMark(radius, materials.get(THREE.MeshBasicMaterial, { color }));
    scene.add(this.object.add(this.body, this.mark));
  }

  show(moment: Moment, { altitude, faint, withHurtboxes }: Staging): void {
    const { character, isObject } = this.appearance;
    const { actor, past, tick, tickRate } = moment;
    const seconds = tick / tickRate;
    const pose = isObject ? STANDING : this.performer.poseAt(moment);
    this.object.name = `actor ${actor.id}`;
    this.object.position.copy(toScene(actor.position));
    this.object.rotation.y = yawToScene(actor.yaw);
    this.object.visible = !(isObject && actor.state === "dead");
    this.top = character.height * (actor.state === "roll" ? 1 : 1 - 0.5 * lyingShare(pose));
    this.mark.visible = !isObject && (actor.state !== "dead" || altitude > 0);
    this.mark.position.y = -altitude;
    this.figure?.show(pose, {
      phaseColor: actor.phase === null ? undefined : phaseColor(actor.phase),
      armor: actor.armor_level ?? 0,
      flash: past.hit?.blocked === false && (tick - past.hit.tick) / tickRate < FLASH_SECONDS,
      dead: actor.state === "dead",
      faint,
    });
    this.playing = this.rig?.show(actor, seconds) ?? [];
    // A clip has a posture of its own. Without one, a model leans and falls as the figure does.
    if (this.rig) this.tip(this.playing.length > 0 ? STANDING : pose);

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
    this.figure?.dispose();
    discard(this.object);
  }

  /** Tips a whole model over, so that it lies with its middle on the actor's place. */
  private tip(pose: Pose): void {
    const { pitch, bend, turn } = pose;
    const tilt = THREE.MathUtils.degToRad(pitch + (bend - STANDING.bend) / 3);
    const lying = lyingShare(pose);
    const yaw = yawToScene(turn * lying);
    const back = (-Math.sign(tilt) * lying * this.appearance.character.height) / 2;
    this.body.rotation.set(tilt, yaw, 0, "YXZ");
    this.body.position.set(back * Math.sin(yaw), 0.18 * lying, back * Math.cos(yaw));
  }
}
