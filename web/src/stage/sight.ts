/** What stands between the camera and the fighters, which the stage then draws faintly. */

import { Box3, OrthographicCamera, Ray, Vector3, type Camera } from "three";

export interface Stature {
  feet: Vector3;
  radius: number;
  height: number;
}

/** A body hides only those that are smaller than this share of its height. */
const DWARFED = 0.7;

/** The lines to the camera from the middle of a body, and from near its two sides. */
export function sightlines({ feet, radius, height }: Stature, camera: Camera): Ray[] {
  const across = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
  return [-0.5, 0, 0.5].map((side) => {
    const from = feet.clone().addScaledVector(across, side * radius);
    from.y += height / 2;
    return camera instanceof OrthographicCamera
      ? new Ray(from, camera.getWorldDirection(new Vector3()).negate())
      : new Ray(from).lookAt(camera.position);
  });
}

export function hidesAnother(body: Stature, others: Stature[], camera: Camera): boolean {
  const { feet, radius, height } = body;
  // A figure is slimmer than the room that it takes up.
  const half = 0.6 * radius;
  const box = new Box3(new Vector3(-half, 0, -half), new Vector3(half, height, half));
  box.translate(feet);
  return others.some(
    (other) =>
      other.height < DWARFED * height &&
      sightlines(other, camera).some((line) => line.intersectsBox(box)),
  );
}
