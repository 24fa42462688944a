/** Everything in a fight at one tick, as three.js objects and as labels. */

import * as THREE from "three";
import { sideColor } from "../playback/colors";

import { shortName } from "../playback/names";
import type { Recording } from "../playback/Recording";
import type { ActorState, Shape, TickState } from "../playback/types";
import { cssValue } from "../ui/theme";
import { ActorView, type Appearance } from "./actor";
import { altitudeIn, ArenaView } from "./arena";
import { headingToScene, rotationToScene, toScene } from "./axes";
import { floatersAt, forecastsAt, plateOf } from "./callouts";
import { cueLabels, cuesAt } from "./cues";
import { displayOf } from "./display";
import { Keyed, Materials } from "./keyed";
import type { LabelRequest } from "./labels";
import { modelKey, type Model } from "./models";
import { Mount } from "./mount";
import { pastOf } from "./past";
import { characterOf, isGone, statureOf } from "./roster";
import { SCENERY } from "./scenery";
import { shapeSignature, ShapeView, type ShapeStyle } from "./shapes";
import { hidesAnother, sightlines } from "./sight";
import { bakedScale } from "./sizing";
import { afterimagesAt, pathsUpTo, Trail } from "./trails";

export interface Layers {
  hurtboxes: boolean;
  hitboxes: boolean;
  trails: boolean;
  labels: boolean;
}

export interface Content {
  layers: Layers;
  models: ReadonlyMap<string, Model>;
  /** The camera takes in every solid, not only the actors. */
  wholeArena?: boolean | undefined;
  /** A shape that is being edited, in its actor's axes. */
  draft?: { actor: string; shape: Shape } | undefined;
}

export interface Shot {
  camera: THREE.Camera;
  /** The actor that is played, or followed. */
  subject: string | undefined;
  /** Actors are small on the screen. */
  distant: boolean;
}

/** With more fighters than this, only the subject's plate is in full. */
const CROWD = 3;
const SPARK_TICKS = 8;
const CUE_MARK: Shape = { kind: "sphere", radius: 0.06 };

export class FightScene {
  readonly scene = new THREE.Scene();
  private readonly materials = new Materials();
  readonly arena = new ArenaView(this.scene, this.materials);
  private readonly actors = new Keyed<ActorView>();
  private readonly shapes = new Keyed<ShapeView>();
  private readonly trails = new Keyed<Trail>();

  constructor() {
    const sun = new THREE.DirectionalLight("#ffffff", 1.7);
    sun.position.set(-4, 7, -2);
    this.scene.add(sun, new THREE.HemisphereLight("#ffffff", "#59617a", 1.7));
  }

  /** Shows a tick and returns its labels. */
  show(
    recording: Recording,
    position: number,
    state: TickState,
    content: Content,
    { camera, subject, distant }: Shot,
  ) {
    const { setting } = recording;
    const { layers } = content;
    const heads = new Map<string, THREE.Vector3>();
    const plates: LabelRequest[] = [];
    const paths = layers.trails ? pathsUpTo(recording, state.tick) : undefined;
    const showTrail = (name: string, color: string) => {
      const path = paths?.get(name);
      const create = () => new Trail(this.scene, this.materials, color);
      if (path) this.trails.get(`${name} ${color}`, create).show(path);
    };

    const fighters = state.actors
      .filter((actor) => actor.state !== "dead" && !characterOf(recording, actor).listed?.object)
      .map((actor) => statureOf(recording, actor));
    this.arena.clear(fighters.flatMap((fighter) => sightlines(fighter, camera)));

    for (const actor of state.actors) {
      const look = appearanceOf(recording, actor, content.models);
      const { height } = look.character;
      const key = JSON.stringify([actor.id, { ...look, model: look.model?.scene.uuid }]);
      const view = this.actors.get(key, () => new ActorView(this.scene, this.materials, look));
      const past = pastOf(recording, actor.id, state.tick);
      view.show(
        { actor, past, tick: Math.floor(position), tickRate: setting.tick_rate, height },
        {
          altitude: actor.airborne ? altitudeIn(setting.arena, actor.position) : 0,
          faint:
            actor.state !== "dead" && hidesAnother(statureOf(recording, actor), fighters, camera),
          withHurtboxes: layers.hurtboxes,
        },
      );
      showTrail(`actor ${actor.id}`, look.color);
      const head = toScene(actor.position);
      head.y += view.top + 0.1;
      heads.set(actor.id, head);
      const compact = distant || (fighters.length > CROWD && actor.id !== subject);
      const worthNaming = look.isObject
        ? actor.hp > 0 && actor.hp < actor.max_hp
        : !isGone(recording, actor, state.tick);
      if (worthNaming) {
        plates.push(
          plateOf(actor, shortName(setting, actor.id), head, look.color, compact, view.playing),
        );
      }
    }
    for (const { instance, position: center, radius } of state.projectiles) {
      const [name, color] = [`projectile ${instance}`, cssValue("projectile")];
      const shape = { kind: "sphere" as const, radius: Math.max(radius, 0.06), center };
      this.showShape(name, shape, { color, fill: 0.75, line: 1 });
      showTrail(name, color);
    }
    for (const { instance, shape } of state.areas) {
      this.showShape(`area ${instance}`, shape, { color: cssValue("area"), fill: 0.1, line: 0.8 });
    }
    (layers.hitboxes ? state.hitboxes : []).forEach(({ shape }, index) =>
      this.showShape(`hitbox ${index}`, shape, { color: cssValue("active"), fill: 0.2, line: 1 }),
    );
    if (layers.hitboxes && layers.trails) this.showAfterimages(recording, state.tick);
    const cues = layers.labels ? cuesAt(recording, position, state) : [];
    cues.forEach(({ at, marked }, index) => {
      const style = { color: cssValue("cue"), fill: 0.9, line: 0 };
      if (marked) this.showShape(`cue ${index}`, CUE_MARK, style).position.copy(at);
    });
    this.showSparks(recording, position);
    this.showDraft(state, content.draft);
    [this.actors, this.shapes, this.trails].forEach((things) => things.sweep());

    if (!layers.labels) return [];
    return [
      ...plates,
      ...floatersAt(recording, position, heads),
      ...cueLabels(cues),
      ...forecastsAt(recording, state.tick, heads),
    ];
  }

  dispose(): void {
    [this.actors, this.shapes, this.trails, this.arena, this.materials].forEach((each) =>
      each.dispose(),
    );
  }

  private showShape(name: string, shape: Shape, style: ShapeStyle): THREE.Object3D {
    const key = `${name} ${style.color} ${shapeSignature(shape)}`;
    const { object } = this.shapes.get(
      key,
      () => new ShapeView(this.scene, this.materials, shape, style),
    );
    object.position.copy(toScene(shape.center));
    object.quaternion.copy(
      shape.rotation ? rotationToScene(shape.rotation) : headingToScene(shape.yaw ?? 0),
    );
    object.name = name;
    return object;
  }

  private showAfterimages(recording: Recording, tick: number): void {
    afterimagesAt(recording, tick).forEach((shapes, back, all) => {
      const style = { color: cssValue("active"), fill: 0.04, line: 0.4 * (1 - back / all.length) };
      shapes.forEach((shape, index) => this.showShape(`afterimage ${back} ${index}`, shape, style));
    });
  }

  /** A flash at each point of contact. */
  private showSparks(recording: Recording, position: number): void {
    recording.eventsBetween(position - SPARK_TICKS, position).forEach((event, index) => {
      if (event.type !== "hit") return;
      const shape = { kind: "sphere" as const, radius: 0.16, center: event.point };
      const style = { color: cssValue(event.blocked ? "block" : "stun"), fill: 0.9, line: 0 };
      this.showShape(`spark ${index}`, shape, style).scale.setScalar(
        1 - (position - event.tick) / SPARK_TICKS,
      );
    });
  }

  private showDraft(state: TickState, draft: Content["draft"]): void {
    const owner = state.actors.find(({ id }) => id === draft?.actor);
    const mount = Mount.on(owner, draft?.shape.bone);
    if (!draft || !mount) return;
    const style = { color: cssValue("text"), fill: 0.03, line: 0.9, dashed: true };
    const { position, quaternion } = this.showShape("draft", draft.shape, style);
    position.copy(mount.point(draft.shape.offset));
    quaternion.copy(mount.rotation);
  }
}

function appearanceOf(
  recording: Recording,
  actor: ActorState,
  models: Content["models"],
): Appearance {
  const { characters } = recording.setting;
  const { listed, key, character } = characterOf(recording, actor);
  const team = actor.team ?? listed?.team;
  const display = displayOf(recording, key);
  const { radius, height, hurtboxes } = character;
  const model = models.get(modelKey(display));
  return {
    character: { radius, height, hurtboxes },
    display: { ...display, scale: display.scale ?? bakedScale(characters[key], model, display) },
    armed: characters[key]?.skills.length !== 0,
    isObject: listed?.object ?? false,
    color: team ? sideColor(recording.setting, team) : SCENERY.prop,
    model,
  };
}
