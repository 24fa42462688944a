/** Takes root motion out of a model's pose. The service says which node is the root. */

import * as THREE from "three";
import type { Schemas } from "../api/client";

/** The service's answer, with the node's name in the loaded scene. */
export type RootNode = Schemas["ModelRoot"] & { name: string };

/** A pose in the model's own axes. */
export interface NodePose {
  position: THREE.Vector3;
  rotation: THREE.Quaternion;
}

/** Radians about the vertical. A body that is upside down keeps the yaw that it had `before`. */
export function yawSince(start: NodePose, now: NodePose, before: number): number {
  const { y, w } = start.rotation.clone().invert().premultiply(now.rotation);
  return w * w + y * y < 0.5 ? before : 2 * Math.atan2(y, w);
}

export class Root {
  private readonly node: THREE.Object3D | undefined;
  private readonly rest: THREE.Vector3;

  /** The model must be at rest. */
  constructor(
    private readonly model: THREE.Object3D,
    private readonly found: RootNode,
  ) {
    this.node = model.getObjectByName(found.name);
    this.rest = this.pose().position;
  }

  pose(): NodePose {
    const matrix = new THREE.Matrix4();
    for (let link = this.node; link && link !== this.model; link = link.parent ?? undefined) {
      link.updateMatrix();
      matrix.premultiply(link.matrix);
    }
    const pose = { position: new THREE.Vector3(), rotation: new THREE.Quaternion() };
    matrix.decompose(pose.position, pose.rotation, new THREE.Vector3());
    return pose;
  }

  /** Where the root would be without its root motion. Hips keep their bob. */
  inPlace({ position }: NodePose): THREE.Vector3 {
    const { hips, bob_height = Infinity } = this.found;
    return hips ? this.rest.clone().setY(Math.min(position.y, bob_height)) : this.rest;
  }
}
