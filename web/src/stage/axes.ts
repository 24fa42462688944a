/**
 * Spar's axes are left-handed: facing +z, right is +x. The scene's, like glTF's, are right-handed.
 * Negating x here, and nowhere else, keeps every left on the left.
 */

import { MathUtils, Quaternion, Vector3 } from "three";

export type Vec = [x: number, y: number, z: number];

export const UP = new Vector3(0, 1, 0);

export function toScene([x = 0, y = 0, z = 0]: readonly number[] = []): Vector3 {
  return new Vector3(-x, y, z);
}

export function fromScene({ x, y, z }: Vector3): Vec {
  return [-x, y, z];
}

export function yawToScene(degrees: number): number {
  return -MathUtils.degToRad(degrees);
}

/** A quaternion of the service's, which rounds them. */
export function rotationToScene([x = 0, y = 0, z = 0, w = 1]: readonly number[] = []): Quaternion {
  return new Quaternion(x, -y, -z, w).normalize();
}

export function headingToScene(yaw: number): Quaternion {
  return new Quaternion().setFromAxisAngle(UP, yawToScene(yaw));
}

/** Turns `[right, up, forward]`, for an actor that faces `yaw`, into a direction in the scene. */
export function localToScene(local: readonly number[] | undefined, yaw: number): Vector3 {
  return toScene(local).applyAxisAngle(UP, yawToScene(yaw));
}
