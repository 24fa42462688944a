/** What a shape's or a cue's `offset` is counted from: an actor's feet, or one of its bones. */

import type { Quaternion, Vector3 } from "three";

import type { ActorState } from "../playback/types";
import { headingToScene, rotationToScene, toScene } from "./axes";

export class Mount {
  private constructor(
    private readonly origin: Vector3,
    readonly rotation: Quaternion,
  ) {}

  /** There is none while no clip that the actor plays has the bone. */
  static on(actor: ActorState | undefined, bone: string | undefined): Mount | undefined {
    if (!actor) return undefined;
    const feet = new Mount(toScene(actor.position), headingToScene(actor.yaw));
    if (bone === undefined) return feet;
    const posed = actor.bones?.find((each) => each.bone === bone);
    return (
      posed &&
      new Mount(
        feet.point(posed.offset),
        rotationToScene(posed.rotation).premultiply(feet.rotation),
      )
    );
  }

  direction(local: readonly number[] | undefined): Vector3 {
    return toScene(local).applyQuaternion(this.rotation);
  }

  point(local: readonly number[] | undefined): Vector3 {
    return this.direction(local).add(this.origin);
  }
}
