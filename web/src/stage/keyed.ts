import { Line, Mesh } from "three";
import type { Material, Object3D } from "three";

/** Things that live for as long as each drawing asks for them. */
export class Keyed<Thing extends { dispose(): void }> {
  private readonly things = new Map<string, Thing>();
  private readonly wanted = new Set<string>();

  get(key: string, create: () => Thing): Thing {
    const thing = this.things.get(key) ?? create();
    this.things.set(key, thing);
    this.wanted.add(key);
    return thing;
  }

  /** Disposes of all that nobody asked for since the last sweep. */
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
  private readonly made = new Map<string, Material>();

  get<Kind extends Material, Options>(
    Type: new (options: Options) => Kind,
    options: Options,
  ): Kind {
    const key = `${Type.name} ${JSON.stringify(options)}`;
    const known = this.made.get(key);
    const material = known instanceof Type ? known : new Type(options);
    this.made.set(key, material);
    return material;
  }

  dispose(): void {
    this.made.forEach((material) => material.dispose());
  }
}
