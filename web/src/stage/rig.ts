/** One actor's copy of a glTF model, posed from the clips that a tick names. */

import * as THREE from "three";

import { clone } from "three/addons/utils/SkeletonUtils.js";

import type { ActorState } from "../playback/types";
import { cached } from "../ui/cached";
import type { Display } from "./display";
import type { Model } from "./models";
import { Root, yawSince, type NodePose } from "./root";

type Half = "upper" | "lower";

type Playing = NonNullable<ActorState["clips"]>[number] & { animation: THREE.AnimationClip };

function firstBone(model: THREE.Object3D, name: RegExp): THREE.Object3D | undefined {
  return model.getObjectsByProperty("isBone", true).find((bone) => name.test(bone.name));
}

export class Rig {
  readonly object = new THREE.Group();
  private readonly model: THREE.Object3D;
  private readonly mixer: THREE.AnimationMixer;
  private readonly actions = new Map<string, THREE.AnimationAction>();
  private readonly upperBody = new Set<string>();
  private readonly idle: THREE.AnimationClip | undefined;
  /** Holds the model, and moves against its root motion. */
  private readonly carrier = new THREE.Group();
  private readonly root: Root | undefined;
  private turn = 0;

  constructor(
    private readonly gltf: Model,
    private readonly display: Display,
    height: number,
  ) {
    this.model = clone(gltf.scene);
    this.mixer = new THREE.AnimationMixer(this.model);
    this.root = gltf.root && new Root(this.model, gltf.root);
    for (const name of display.hide) {
      this.model.getObjectByName(THREE.PropertyBinding.sanitizeNodeName(name))?.removeFromParent();
    }
    // Bounds are worked out once, and an animation soon leaves them.
    this.model.traverse((node) => (node.frustumCulled = false));
    firstBone(this.model, /spine|chest|torso/i)?.traverse((node) => this.upperBody.add(node.name));
    const idles = gltf.animations.filter(({ name }) => /idle/i.test(name));
    this.idle = idles.sort((a, b) => a.name.length - b.name.length)[0];
    this.object.add(this.carrier.add(this.model)).updateMatrixWorld(true);
    const top = new THREE.Box3().setFromObject(this.model).max.y;
    this.object.scale.setScalar(display.scale ?? (top > 0 ? height / top : 1));
  }

  /** Poses the model, and returns the names of the animations that match the tick's clips. */
  show(actor: Pick<ActorState, "clips" | "state">, seconds: number): string[] {
    const playing = (actor.clips ?? []).flatMap((entry) => {
      const name = this.display.animations.find(([clip]) => clip === entry.clip)?.[1] ?? entry.clip;
      const animation = this.gltf.animations.find((each) => each.name === name);
      return animation ? [{ ...entry, animation }] : [];
    });
    const weightOf = (layer: string) =>
      playing.reduce((sum, entry) => sum + (entry.layer === layer ? entry.weight : 0), 0);
    const overlaid = Math.min(1, weightOf("upper"));
    const layers: Playing[] = [...playing];
    // Without this the weight that no clip claims would go to the model's T-pose.
    if (this.idle && weightOf("full") < 1) {
      const time = actor.state === "dead" ? 0 : seconds % (this.idle.duration || 1);
      const weight = 1 - weightOf("full");
      layers.push({ clip: "", animation: this.idle, time, weight, layer: "full" });
    }

    // The stream's position and yaw already have the root motion, so the model must not add it.
    let unturned: NodePose | undefined;
    if (layers.some((layer) => layer.turns_actor)) {
      const rewound = layers.map((layer) => (layer.turns_actor ? { ...layer, time: 0 } : layer));
      this.blend(rewound, overlaid);
      unturned = this.root?.pose();
    }
    this.blend(layers, overlaid);
    this.stayInPlace(unturned);
    return playing.map(({ animation }) => animation.name);
  }

  /** Where a joint is from the feet as a clip starts, if the model has the two. */
  jointAtStart(clip: string, name: string): THREE.Vector3 | undefined {
    const clips = [{ clip, time: 0, weight: 1, layer: "full" as const }];
    if (this.show({ clips, state: "idle" }, 0).length === 0) return undefined;
    const joint = this.model.getObjectByName(THREE.PropertyBinding.sanitizeNodeName(name));
    return joint?.getWorldPosition(new THREE.Vector3());
  }

  dispose(): void {
    this.object.removeFromParent();
    this.mixer.stopAllAction();
    this.model.traverse((node) => node instanceof THREE.SkinnedMesh && node.skeleton.dispose());
  }

  /** `overlaid` is the share of the upper body that the upper layer takes. */
  private blend(layers: Playing[], overlaid: number): void {
    this.actions.forEach((action) => (action.weight = 0));
    layers.forEach((playing, slot) => {
      const { weight, layer } = playing;
      if (layer === "full" || this.upperBody.size === 0) this.pose(playing, "lower", slot, weight);
      this.pose(playing, "upper", slot, layer === "full" ? weight * (1 - overlaid) : weight);
    });
    this.mixer.update(0);
  }

  /** `slot` is part of an action's key, so that one animation can blend into itself. */
  private pose({ animation, time }: Playing, half: Half, slot: number, weight: number): void {
    const key = `${half} ${slot} ${animation.name}`;
    const action = cached(this.actions, key, () => {
      const tracks = animation.tracks.filter(({ name }) => {
        const { nodeName } = THREE.PropertyBinding.parseTrackName(name);
        return this.upperBody.has(nodeName) === (half === "upper");
      });
      return this.mixer.clipAction(new THREE.AnimationClip(key, animation.duration, tracks)).play();
    });
    // A clip's time counts from its first key, which in some files is later than 0.
    const start = Math.min(...animation.tracks.map(({ times }) => times[0] ?? 0));
    action.time = Math.min(start + time, animation.duration);
    action.weight = weight;
  }

  /** `unturned` is the root's pose without the clips' turns that the actor follows. */
  private stayInPlace(unturned: NodePose | undefined): void {
    if (!this.root) return;
    const pose = this.root.pose();
    this.turn = unturned ? yawSince(unturned, pose, this.turn) : 0;
    this.carrier.rotation.y = -this.turn;
    this.carrier.position
      .copy(pose.position)
      .applyQuaternion(this.carrier.quaternion)
      .negate()
      .add(this.root.inPlace(pose));
  }
}
