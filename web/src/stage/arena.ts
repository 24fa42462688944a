/** The ground, the solids and the water. */

import * as THREE from "three";

import type { Setting, Solid } from "../playback/types";
import { toScene } from "./axes";
import { discard, type Materials } from "./keyed";
import { SCENERY } from "./scenery";

const SOLID_OPACITY = 0.82;
const FAINT_OPACITY = 0.16;
/** In metres. A body on a slope may be this far under the surface that is worked out here. */
const SLACK = 0.1;

/** Any solid's top as a grid of heights: rows from min.z to max.z, each from min.x to max.x. */
function heightsOf({ kind, min, max, rises, heights }: Solid): number[][] {
  const [low, high] = [min[1]!, max[1]!];
  if (kind === "heightfield" && heights) return heights;
  const corner = (x: string, z: string) =>
    kind !== "ramp" || rises === x || rises === z ? high : low;
  return ["-z", "+z"].map((z) => ["-x", "+x"].map((x) => corner(x, z)));
}

/** The height of a solid's top over a point, if the point is within its plan. */
function topAt(solid: Solid, x: number, z: number): number | undefined {
  const { inverseLerp, lerp } = THREE.MathUtils;
  const across = inverseLerp(solid.min[0]!, solid.max[0]!, x);
  const along = inverseLerp(solid.min[2]!, solid.max[2]!, z);
  if (Math.min(across, along) < 0 || Math.max(across, along) > 1) return undefined;
  const within = <Item>(items: Item[], share: number, valueOf: (item: Item) => number) => {
    const at = share * (items.length - 1);
    return lerp(valueOf(items[Math.floor(at)]!), valueOf(items[Math.ceil(at)]!), at % 1);
  };
  return within(heightsOf(solid), along, (row) => within(row, across, Number));
}

/** How far a point is above what lies under it, or 0 over a bottomless drop. */
export function altitudeIn(arena: Setting["arena"], [x = 0, y = 0, z = 0]: number[]): number {
  const tops = [...arena.solids, ...arena.water].flatMap((solid) => topAt(solid, x, z) ?? []);
  const under = [...tops, ...(arena.ground ? [0] : [])].filter((top) => top <= y + SLACK);
  return under.length > 0 ? Math.max(0, y - Math.max(...under)) : 0;
}

function solidGeometry(solid: Solid): THREE.BufferGeometry {
  const heights = heightsOf(solid);
  const [rows, columns] = [heights.length - 1, (heights[0]?.length ?? 2) - 1];
  const [x = 0, floor = 0, z = 0] = solid.min;
  const [width, depth] = [solid.max[0]! - x, solid.max[2]! - z];
  const geometry = new THREE.BoxGeometry(1, 1, 1, columns, 1, rows);
  const points = geometry.getAttribute("position");
  for (let index = 0; index < points.count; index++) {
    const [across, along] = [0.5 - points.getX(index), 0.5 + points.getZ(index)];
    const top = heights[Math.round(along * rows)]?.[Math.round(across * columns)] ?? floor;
    const point = toScene([
      x + across * width,
      points.getY(index) > 0 ? top : floor,
      z + along * depth,
    ]);
    points.setXYZ(index, point.x, point.y, point.z);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** A line every metre and a stronger one every five, which fade with distance from `focus`. */
function gridMaterial(): THREE.ShaderMaterial {
  return new THREE.ShaderMaterial({
    transparent: true,
    depthWrite: false,
    uniforms: {
      floorColor: { value: new THREE.Color(SCENERY.floor) },
      lineColor: { value: new THREE.Color(SCENERY.grid) },
    },
    vertexShader: `
      varying vec2 place, fromFocus;
      void main() {
        vec4 world = modelMatrix * vec4(position, 1.0);
        place = world.xz;
        fromFocus = position.xz;
        gl_Position = projectionMatrix * viewMatrix * world;
      }`,
    fragmentShader: `
      uniform vec3 floorColor, lineColor;
      varying vec2 place, fromFocus;
      float lines(vec2 cell) {
        vec2 pixel = fwidth(cell);
        vec2 away = abs(fract(cell - 0.5) - 0.5) / pixel;
        return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.08, 0.4, max(pixel.x, pixel.y)));
      }
      void main() {
        float line = max(0.35 * lines(place), lines(place / 5.0));
        gl_FragColor = vec4(mix(floorColor, lineColor, line), 1.0 - smoothstep(0.2, 1.0, length(fromFocus)));
        #include <colorspace_fragment>
      }`,
  });
}

export class ArenaView {
  private readonly solids = new THREE.Group();
  private readonly grid = gridMaterial();
  private readonly ground = new THREE.Mesh(
    new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    this.grid,
  );
  private walls: {
    body: THREE.Mesh;
    box: THREE.Box3;
    plain: THREE.Material;
    faint: THREE.Material;
  }[] = [];
  private shown = "";

  constructor(
    scene: THREE.Scene,
    private readonly materials: Materials,
  ) {
    this.ground.renderOrder = -2;
    scene.add(this.solids, this.ground);
  }

  show(arena: Setting["arena"]): void {
    const signature = JSON.stringify(arena);
    if (signature === this.shown) return;
    this.shown = signature;
    [...this.solids.children].forEach(discard);
    this.ground.visible = arena.ground;
    this.walls = arena.solids.flatMap((solid) => {
      const color = solid.climbable ? SCENERY.climbable : SCENERY.solid;
      const body = this.add(solid, color, SOLID_OPACITY);
      if (solid.kind !== "box") return [];
      const box = new THREE.Box3().setFromPoints([toScene(solid.min), toScene(solid.max)]);
      return { body, box, plain: body.material, faint: this.material(color, FAINT_OPACITY) };
    });
    for (const water of arena.water) this.add(water, SCENERY.water, 0.3);
  }

  /** The floor is endless, so the drawn part of the floor moves with the camera. */
  centreOn(focus: THREE.Vector3, reach: number): void {
    this.ground.position.set(focus.x, -0.002, focus.z);
    this.ground.scale.setScalar(Math.max(12, reach * 2.5));
  }

  /** Makes faint each wall or pillar that one of the lines passes through. */
  clear(lines: THREE.Ray[]): void {
    for (const { body, box, plain, faint } of this.walls)
      body.material = lines.some((line) => line.intersectsBox(box)) ? faint : plain;
  }

  bounds(): THREE.Box3 {
    return new THREE.Box3().setFromObject(this.solids);
  }

  dispose(): void {
    discard(this.solids);
    discard(this.ground);
    this.grid.dispose();
  }

  private material(color: string, opacity: number): THREE.Material {
    const look = { color, opacity, transparent: true, flatShading: true, depthWrite: false };
    return this.materials.get(THREE.MeshLambertMaterial, look);
  }

  private add(solid: Solid, color: string, opacity: number) {
    const geometry = solidGeometry(solid);
    const body = new THREE.Mesh(geometry, this.material(color, opacity));
    body.name = solid.kind ?? "water";
    body.renderOrder = -1;
    const edges = this.materials.get(THREE.LineBasicMaterial, { color: SCENERY.edge });
    this.solids.add(body, new THREE.LineSegments(new THREE.EdgesGeometry(geometry, 8), edges));
    return body;
  }
}
