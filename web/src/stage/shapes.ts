/** Hitboxes, hurtboxes and areas: a see-through body with an outline. */

import * as THREE from "three";

import type { Shape } from "../playback/types";
import { discard, type Materials } from "./keyed";

/** How high a sector or a ring is drawn when it has no top or bottom. */
const ENDLESS_HEIGHT = 0.04;
const ROUND = 48;

export interface ShapeStyle {
  color: string;
  fill: number;
  line: number;
  dashed?: boolean;
}

type Flat = (across: number, along: number) => THREE.Vector3;

function arc(radius: number, start: number, end: number, place: Flat): THREE.Vector3[] {
  return Array.from({ length: ROUND + 1 }, (_, step) => {
    const angle = start + ((end - start) * step) / ROUND;
    return place(radius * Math.sin(angle), radius * Math.cos(angle));
  });
}

function segments(lines: THREE.Vector3[][]): THREE.BufferGeometry {
  const ends = lines.flatMap((line) => line.slice(1).flatMap((end, at) => [line[at] ?? end, end]));
  return new THREE.BufferGeometry().setFromPoints(ends);
}

/** A sphere is a capsule with no straight part. */
function capsule(radius: number, height: number, axis: string | undefined) {
  const half = Math.max(0, height / 2 - radius);
  const quarter = Math.PI / 2;
  const profile = (turn: (across: number, y: number) => THREE.Vector3) => [
    ...arc(radius, -quarter, quarter, (across, y) => turn(across, y + half)),
    ...arc(radius, quarter, 3 * quarter, (across, y) => turn(across, y - half)),
    turn(-radius, half),
  ];
  const outline = segments([
    profile((x, y) => new THREE.Vector3(x, y, 0)),
    profile((z, y) => new THREE.Vector3(0, y, z)),
    ...[...new Set([half, -half])].map((y) =>
      arc(radius, 0, 4 * quarter, (x, z) => new THREE.Vector3(x, y, z)),
    ),
  ]);
  const body = new THREE.CapsuleGeometry(radius, 2 * half, 8, 24);
  for (const geometry of [body, outline]) {
    if (axis === "x") geometry.rotateZ(quarter);
    if (axis === "z") geometry.rotateX(quarter);
  }
  return { body, outline };
}

/** A sector or a ring. */
function slab({ radius = 0, inner = 0, angle = 360, height = ENDLESS_HEIGHT }: Shape) {
  const half = THREE.MathUtils.degToRad(Math.min(angle, 360)) / 2;
  const rim = (size: number) =>
    arc(size, -half, half, (x, y) => new THREE.Vector3(x, y, 0)).map(
      ({ x, y }) => new THREE.Vector2(x, y),
    );
  const plan = new THREE.Shape(
    angle < 360 ? [new THREE.Vector2(), ...rim(radius)] : rim(radius).slice(1),
  );
  if (inner > 0) plan.holes.push(new THREE.Path(rim(inner).slice(1)));
  const depth = height > 0 && height < 1000 ? height : ENDLESS_HEIGHT;
  const body = new THREE.ExtrudeGeometry(plan, { depth, bevelEnabled: false })
    .rotateX(Math.PI / 2)
    .translate(0, depth / 2, 0);
  return { body, outline: new THREE.EdgesGeometry(body, 20) };
}

function geometryOf(shape: Shape): { body: THREE.BufferGeometry; outline: THREE.BufferGeometry } {
  switch (shape.kind) {
    case "sphere":
      return capsule(shape.radius ?? 0, 0, "y");
    case "capsule":
      return capsule(shape.radius ?? 0, shape.height ?? 0, shape.axis);
    case "box": {
      const body = new THREE.BoxGeometry(...(shape.size ?? []));
      return { body, outline: new THREE.EdgesGeometry(body) };
    }
    case "sector":
      return slab({ ...shape, inner: 0 });
    case "ring":
      return slab({ ...shape, angle: 360 });
  }
}

/** Shapes that differ only in their place have the same signature. */
export function shapeSignature({ kind, radius, inner, height, angle, size, axis }: Shape): string {
  return [kind, radius, inner, height, angle, size, axis].join(" ");
}

export class ShapeView {
  readonly object = new THREE.Group();

  constructor(parent: THREE.Object3D, materials: Materials, shape: Shape, style: ShapeStyle) {
    const { body, outline } = geometryOf(shape);
    const look = { color: style.color, transparent: true, depthWrite: false };
    const stroke = { ...look, opacity: style.line };
    const lines = new THREE.LineSegments(
      outline,
      style.dashed
        ? materials.get(THREE.LineDashedMaterial, { ...stroke, dashSize: 0.08, gapSize: 0.05 })
        : materials.get(THREE.LineBasicMaterial, stroke),
    );
    this.object.add(
      new THREE.Mesh(
        body,
        materials.get(THREE.MeshBasicMaterial, { ...look, opacity: style.fill }),
      ),
      lines.computeLineDistances(),
    );
    parent.add(this.object);
  }

  dispose(): void {
    discard(this.object);
  }
}
