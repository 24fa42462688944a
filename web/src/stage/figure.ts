/** The plain figure: a visor shows where it faces, and its right hand's blade shows the phase. */

import * as THREE from "three";

import type { Materials } from "./keyed";
import type { Pose } from "./poses";
import { SCENERY } from "./scenery";

const { degToRad } = THREE.MathUtils;

/** The figure is built 1.8 m tall and 0.4 m in radius, and then scaled to its character. */
const [HEIGHT, RADIUS] = [1.8, 0.4];

export class Figure {
  readonly object = new THREE.Group();
  private readonly arms: THREE.Group[];
  private readonly legs: THREE.Group[];
  private readonly blade: THREE.Mesh;

  constructor(
    private readonly materials: Materials,
    color: string,
    private readonly size: { radius: number; height: number },
  ) {
    const part = (geometry: THREE.BufferGeometry, tint: string) =>
      new THREE.Mesh(geometry, materials.get(THREE.MeshLambertMaterial, { color: tint }));
    const limb = (x: number, y: number, radius: number, length: number, tint: string) => {
      const joint = new THREE.Group();
      joint.position.set(x, y, 0);
      return joint.add(
        part(new THREE.CapsuleGeometry(radius, length, 3, 10).translate(0, -length / 2, 0), tint),
      );
    };
    // The figure's right is the scene's -x.
    this.arms = [-0.29, 0.29].map((x) => limb(x, 1.36, 0.062, 0.5, SCENERY.limb));
    this.legs = [-0.11, 0.11].map((x) => limb(x, 0.82, 0.085, 0.735, SCENERY.limb));
    this.blade = part(new THREE.BoxGeometry(0.035, 0.5, 0.09).translate(0, -0.8, 0), color);
    this.arms[0]?.add(this.blade);
    this.object.add(
      part(
        new THREE.CapsuleGeometry(0.22, 0.28, 5, 14).scale(1, 1, 0.72).translate(0, 1.13, 0),
        color,
      ),
      part(new THREE.SphereGeometry(0.15, 16, 12).translate(0, 1.65, 0), color),
      part(new THREE.BoxGeometry(0.2, 0.07, 0.12).translate(0, 1.67, 0.11), SCENERY.visor),
      ...this.arms,
      ...this.legs,
    );
  }

  /** `phaseColor` is absent while no skill runs. */
  show(pose: Pose, phaseColor: string | undefined): void {
    const tall = this.size.height / HEIGHT;
    const wide = Math.min(this.size.radius / RADIUS, 1.6 * tall);
    this.object.scale.set(wide, tall * pose.height, wide);
    [pose.rightArm, pose.leftArm].forEach((angle, side) =>
      this.arms[side]?.rotation.set(-degToRad(angle), 0, 0),
    );
    [pose.stride, -pose.stride].forEach((angle, side) =>
      this.legs[side]?.rotation.set(-degToRad(angle), 0, 0),
    );
    this.blade.visible = phaseColor !== undefined;
    if (phaseColor)
      this.blade.material = this.materials.get(THREE.MeshBasicMaterial, { color: phaseColor });
  }
}
