/** The four cameras. They keep the action in view, on top of whatever the user turns or zooms. */

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { UP } from "./axes";

export const CAMERA_MODES = ["orbit", "top", "side", "follow"] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

const FIELD_OF_VIEW = 35;
const SLOPE = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
/** How far back an orthographic camera stands, so that nothing is behind it. */
const FLAT_DISTANCE = 500;
/** In pixels a metre. This keeps two close actors from filling a large stage. */
const LARGEST_SCALE = 140;
const FLAT_MARGIN = 1.25;
const FOLLOW_HALF_HEIGHT = 3.2;
const CORNERS = [-1, 1].flatMap((x) =>
  [-1, 1].flatMap((y) => [-1, 1].map((z) => new THREE.Vector3(x, y, z))),
);
const KEY_TURN = Math.PI / 24;
const KEY_ZOOM = 0.85;

/** The direction from the focus to the camera. `forward` is the main actor's way into the fight. */
function viewpoint(mode: CameraMode, forward: THREE.Vector3, high: boolean): THREE.Vector3 {
  const right = forward.clone().cross(UP);
  switch (mode) {
    case "orbit":
      return right
        .addScaledVector(forward, -0.22)
        .setY(high ? 0.75 : 0.36)
        .normalize();
    case "side":
      return right.setY(0.03).normalize();
    case "top":
      // Leaning back a hair puts +z at the top of the screen, and +x on the right.
      return new THREE.Vector3(0, 1, -1e-4).normalize();
    case "follow":
      return right
        .multiplyScalar(0.2)
        .sub(forward)
        .setY(high ? 0.75 : 0.5)
        .normalize();
  }
}

export class Cameras {
  private readonly deep = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 0.1, 2000);
  private readonly flat = new THREE.OrthographicCamera(-1, 1, 1, -1, 0.1, 2 * FLAT_DISTANCE);
  private readonly controls: OrbitControls;
  private readonly centre = new THREE.Vector3();
  /** Half the height of the view, in metres, before the user's zoom. */
  private halfHeight = 1;
  private readonly toView = new THREE.Quaternion();
  private aspect = 1;
  private height = 0;
  mode: CameraMode = "orbit";

  constructor(surface: HTMLElement, onChange: () => void) {
    this.controls = new OrbitControls(this.deep, surface);
    this.controls.maxPolarAngle = Math.PI / 2 - 0.01;
    this.controls.addEventListener("change", onChange);
  }

  get camera(): THREE.PerspectiveCamera | THREE.OrthographicCamera {
    return this.mode === "top" || this.mode === "side" ? this.flat : this.deep;
  }

  get focus(): THREE.Vector3 {
    return this.controls.target;
  }

  /** Switches the mode, and forgets how the user had moved the camera. `high` looks down more. */
  use(mode: CameraMode, forward: THREE.Vector3, high: boolean): void {
    this.mode = mode;
    const { camera, controls } = this;
    controls.object = camera;
    controls.enableRotate = camera === this.deep;
    controls.mouseButtons.LEFT = controls.enableRotate ? THREE.MOUSE.ROTATE : THREE.MOUSE.PAN;
    controls.target.copy(this.centre);
    camera.zoom = 1;
    const distance = camera === this.deep ? this.halfHeight / SLOPE : FLAT_DISTANCE;
    camera.position.copy(this.centre).addScaledVector(viewpoint(mode, forward, high), distance);
    this.aim();
    this.toView.copy(camera.quaternion).invert();
  }

  resize(width: number, height: number): void {
    this.aspect = width / height;
    this.height = height;
  }

  frame(bounds: THREE.Box3): void {
    const centre = bounds.getCenter(new THREE.Vector3());
    const halfHeight =
      this.mode === "follow"
        ? FOLLOW_HALF_HEIGHT
        : Math.max(this.fitting(bounds), this.height / 2 / LARGEST_SCALE);
    const { camera, focus } = this;
    const back = camera.position.clone().sub(focus);
    if (camera === this.deep) back.multiplyScalar(halfHeight / this.halfHeight);
    focus.add(centre).sub(this.centre);
    camera.position.copy(focus).add(back);
    this.centre.copy(centre);
    this.halfHeight = halfHeight;
    this.aim();
  }

  /** Half of what the view shows from top to bottom at `point`, in metres. */
  reachAt(point: THREE.Vector3): number {
    if (this.camera === this.flat) return this.halfHeight / this.flat.zoom;
    return this.deep.position.distanceTo(point) * SLOPE;
  }

  /** Turns, or pans where the camera does not turn. */
  nudge(right: number, up: number): void {
    if (!this.controls.enableRotate) return this.controls.pan(-40 * right, 40 * up);
    this.controls.rotateLeft(-KEY_TURN * right);
    this.controls.rotateUp(KEY_TURN * up);
  }

  zoom(steps: number): void {
    this.controls.dollyIn(KEY_ZOOM ** steps);
  }

  /** The horizontal direction that points up the screen. */
  ahead(): THREE.Vector3 {
    return this.focus.clone().sub(this.camera.position).setY(0).normalize();
  }

  dispose(): void {
    this.controls.dispose();
  }

  /** The half height at which every corner shows, before the user turns the camera. */
  private fitting(bounds: THREE.Box3): number {
    const half = bounds.getSize(new THREE.Vector3()).multiplyScalar(0.5);
    const slope = this.camera === this.deep ? SLOPE : 0;
    const needs = CORNERS.map((corner) => {
      const { x, y, z } = corner.clone().multiply(half).applyQuaternion(this.toView);
      return Math.max(Math.abs(y), Math.abs(x) / this.aspect) + slope * z;
    });
    return Math.max(...needs) * (slope > 0 ? 1 : FLAT_MARGIN);
  }

  private aim(): void {
    const { camera, flat, halfHeight, aspect } = this;
    this.deep.aspect = aspect;
    [flat.top, flat.bottom] = [halfHeight, -halfHeight];
    [flat.right, flat.left] = [halfHeight * aspect, -halfHeight * aspect];
    camera.lookAt(this.focus);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
