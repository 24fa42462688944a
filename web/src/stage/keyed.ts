import { Line, Mesh } from "three";
import type { Material, Object3D } from "three";
import { cached } from "../ui/cached";

/** A cache of scene objects. Each lives for as long as every drawing asks for it. */
export class Keyed<Thing extends { dispose(): void }> {
  private readonly things = new Map<string, Thing>();
  private readonly wanted = new Set<string>();

  get(key: string, create: () => Thing): Thing {
    this.wanted.add(key);
    return cached(this.things, key, create);
  }

  /** Disposes of everything that was not asked for since the last sweep. */
  sweep(): void {
    for (const [key, thing] of this.things) {
      if (this.wanted.has(key)) continue;
      thing.dispose();
      this.things.delete(key);
    }
    this.wanted.clear();
  }

  dispose(): void {
    this.wanted.clear();
    this.sweep();
  }
}

/** Takes an object out of the scene and frees its geometry, which must be its own. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((child) => {
    if (child instanceof Mesh || child instanceof Line) (child as Mesh).geometry.dispose();
  });
}

/**
 * One material for each look. Freeing a material frees its shader too, and compiling that again
 * whenever a hitbox opens would stutter.
 */
export class Materials {
  private readonly byType = new Map<unknown, Map<string, Material>>();

  get<Options>(Type: new (options: Options) => Material, options: Options): Material {
    const made = cached(this.byType, Type, () => new Map());
    return cached(made, JSON.stringify(options), () => new Type(options));
  }

  dispose(): void {
    this.byType.forEach((made) => made.forEach((material) => material.dispose()));
  }
}
