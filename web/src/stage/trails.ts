/** Fading lines behind whatever moves. */

import * as THREE from "three";

import type { Recording } from "../playback/Recording";
import type { Shape } from "../playback/types";
import { toScene } from "./axes";
import { discard, type Materials } from "./keyed";

const TRAIL_TICKS = 48;
const AFTERIMAGE_TICKS = 5;

/** Where each actor and projectile has been, newest first, by `actor ID` or `projectile N`. */
export function pathsUpTo(recording: Recording, tick: number): Map<string, THREE.Vector3[]> {
  const paths = new Map<string, THREE.Vector3[]>();
  for (let back = 0; back < TRAIL_TICKS && back <= tick; back++) {
    const add = (key: string, point: THREE.Vector3) => {
      if (back === 0) paths.set(key, []);
      paths.get(key)?.push(point);
    };
    const state = recording.tick(tick - back);
    for (const { id, position } of state?.actors ?? [])
      add(`actor ${id}`, toScene(position).add(LIFT));
    for (const { instance, position } of state?.projectiles ?? [])
      add(`projectile ${instance}`, toScene(position));
  }
  return paths;
}

/** The hitboxes on bones of the last few ticks, newest first. They show the arc that was swept. */
export function afterimagesAt(recording: Recording, tick: number): Shape[][] {
  return Array.from({ length: AFTERIMAGE_TICKS }, (_, back) =>
    (back < tick ? (recording.tick(tick - 1 - back)?.hitboxes ?? []) : [])
      .map(({ shape }) => shape)
      .filter(({ bone }) => bone !== undefined),
  );
}

/** Keeps a path along the ground from sinking into it. */
const LIFT = new THREE.Vector3(0, 0.02, 0);

export class Trail {
  private readonly points = new THREE.BufferAttribute(new Float32Array(3 * TRAIL_TICKS), 3);
  private readonly line: THREE.Line;

  constructor(scene: THREE.Scene, materials: Materials, color: string) {
    const fade = Array.from({ length: TRAIL_TICKS }, (_, back) => [
      1,
      1,
      1,
      1 - back / TRAIL_TICKS,
    ]);
    const geometry = new THREE.BufferGeometry()
      .setAttribute("position", this.points)
      .setAttribute("color", new THREE.Float32BufferAttribute(fade.flat(), 4));
    const look = { color, vertexColors: true, transparent: true, depthWrite: false };
    this.line = new THREE.Line(geometry, materials.get(THREE.LineBasicMaterial, look));
    this.line.frustumCulled = false;
    scene.add(this.line);
  }

  show(path: THREE.Vector3[]): void {
    path.forEach(({ x, y, z }, index) => this.points.setXYZ(index, x, y, z));
    this.points.needsUpdate = true;
    this.line.geometry.setDrawRange(0, path.length);
  }

  dispose(): void {
    discard(this.line);
  }
}
