/** The stage's canvas, which is drawn only when the playhead, camera or content changes. */

import * as THREE from "three";

import { afterLastTick } from "../playback/aftermath";
import type { Playhead } from "../playback/Playhead";
import type { TickState } from "../playback/types";
import { Observable, Value } from "../ui/observable";
import { cssValue } from "../ui/theme";
import { fromScene, localToScene, toScene, UP, type Vec } from "./axes";
import { Cameras, type CameraMode } from "./cameras";
import { FightScene, type Content } from "./FightScene";
import { boundsAt, ranges } from "./framing";
import { Labels, project, type ScreenPoint } from "./labels";

/** Below so many pixels a metre, name plates show only a name and health. */
const COMPACT_SCALE = 34;

/** Listeners are notified after each drawing. */
export class StageView extends Observable {
  readonly cameras: Cameras;
  /** How many times the stage has been drawn. */
  drawings = 0;
  /** The camera stays put, as it must while a handle is dragged. */
  steady = false;
  /** The browser has taken WebGL away, as it does when a graphics driver restarts. */
  readonly lost = new Value(false);
  private readonly renderer: THREE.WebGLRenderer;
  private readonly fight = new FightScene();
  private readonly labels: Labels;
  private readonly resizes = new ResizeObserver(() => this.resize());
  private readonly unsubscribe: (() => void)[];
  private content: Content | undefined;
  private shot: { mode: CameraMode; subject: string | undefined; fresh: boolean } | undefined;
  private cursor: THREE.Vector2 | undefined;
  private drawn: Pick<Playhead, "recording" | "position"> | undefined;
  private due = false;
  private disposed = false;

  /** Throws where the browser has no WebGL. */
  constructor(
    private readonly surface: HTMLElement,
    private readonly labelLayer: HTMLElement,
    private readonly playhead: Playhead,
  ) {
    super();
    this.renderer = new THREE.WebGLRenderer({ antialias: true });
    this.renderer.setClearColor(cssValue("bg"));
    const canvas = surface.appendChild(this.renderer.domElement);
    canvas.addEventListener("webglcontextlost", () => this.lost.set(!this.disposed));
    canvas.addEventListener("webglcontextrestored", () => {
      this.lost.set(false);
      this.renderer.setClearColor(cssValue("bg"));
      this.redraw();
    });
    canvas.addEventListener("pointermove", (event) => (this.cursor = this.toView(event)));
    canvas.addEventListener("pointerleave", () => (this.cursor = undefined));
    this.labels = new Labels(labelLayer);
    this.cameras = new Cameras(canvas, this.redraw);
    this.resizes.observe(surface);
    this.unsubscribe = [
      // A playhead that follows a paused fight reports on every frame, though it stays put.
      playhead.subscribe(() => this.isBehind() && this.redraw()),
      playhead.recording.subscribe(() => this.isBehind() && this.redraw()),
    ];
  }

  get state(): TickState | undefined {
    return this.playhead.recording.tick(this.playhead.tick);
  }

  show(content: Content): void {
    this.content = content;
    this.redraw();
  }

  /** `subject` is the actor that the camera follows, or starts behind. */
  setCamera(mode: CameraMode, subject: string | undefined): void {
    this.shot = { mode, subject, fresh: true };
    this.redraw();
  }

  /** The yaw that points up the screen. */
  cameraYaw(): number {
    const [x, , z] = fromScene(this.cameras.ahead());
    return THREE.MathUtils.radToDeg(Math.atan2(x, z));
  }

  /** The point under the mouse at that height, while the mouse is over the stage. */
  pointedAt(height: number): Vec | undefined {
    const level = new THREE.Plane(UP, -height);
    const point =
      this.cursor && this.rayThrough(this.cursor).intersectPlane(level, new THREE.Vector3());
    return point ? fromScene(point) : undefined;
  }

  rayAt(event: { clientX: number; clientY: number }): THREE.Ray {
    return this.rayThrough(this.toView(event));
  }

  project(point: THREE.Vector3): ScreenPoint {
    return project(point, this.cameras.camera, this.surface);
  }

  metresPerPixel(point: THREE.Vector3): number {
    return (2 * this.cameras.reachAt(point)) / this.surface.clientHeight;
  }

  /** The playhead notifies within an animation frame, so waiting for one would halve the rate. */
  readonly redraw = (): void => {
    if (this.due) return;
    this.due = true;
    queueMicrotask(() => {
      this.due = false;
      if (!this.disposed) this.draw();
    });
  };

  dispose(): void {
    this.disposed = true;
    this.unsubscribe.forEach((end) => end());
    this.resizes.disconnect();
    [this.cameras, this.labels, this.fight, this.renderer].forEach((each) => each.dispose());
    // Browsers keep only a few contexts, and would not free this one until a collection.
    this.renderer.forceContextLoss();
    this.renderer.domElement.remove();
  }

  private isBehind(): boolean {
    const { recording, position, beyond } = this.playhead;
    return this.drawn?.recording !== recording || this.drawn.position !== position + beyond;
  }

  private toView({ clientX, clientY }: { clientX: number; clientY: number }): THREE.Vector2 {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return new THREE.Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
  }

  private rayThrough(point: THREE.Vector2): THREE.Ray {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(point, this.cameras.camera);
    return caster.ray;
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.surface;
    if (width === 0 || height === 0) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.cameras.resize(width, height);
    this.redraw();
  }

  private aim(state: TickState): void {
    if (!this.shot || this.steady) return;
    const { recording } = this.playhead;
    const { mode, fresh } = this.shot;
    const opening = (recording.tick(0) ?? state).actors;
    const subject = opening.find(({ id }) => id === this.shot?.subject) ?? opening[0];
    if (fresh) {
      const others = opening.filter((actor) => actor !== subject);
      const toOthers = others.reduce(
        (sum, { position }) => sum.add(toScene(position)).sub(toScene(subject?.position)),
        new THREE.Vector3(),
      );
      const apart = toOthers.setY(0).lengthSq() > 1e-6;
      // A lone actor is seen from the front rather than the side.
      const facing = (subject?.yaw ?? 0) - (mode === "orbit" ? 65 : 0);
      const forward = apart ? toOthers.normalize() : localToScene([0, 0, 1], facing);
      this.cameras.use(mode, forward, ranges(recording));
      this.shot.fresh = false;
    }
    const bounds = boundsAt(recording, state, mode === "follow" ? subject?.id : undefined);
    this.cameras.frame(
      this.content?.wholeArena && mode !== "follow"
        ? bounds.union(this.fight.arena.bounds())
        : bounds,
    );
  }

  private draw(): void {
    const { state, content, cameras, playhead } = this;
    if (!state || !content || this.surface.clientHeight === 0) return;
    this.fight.arena.show(playhead.recording.setting.arena);
    this.aim(state);
    const scale = 1 / this.metresPerPixel(cameras.focus);
    const shot = {
      camera: cameras.camera,
      subject: this.shot?.subject,
      distant: scale < COMPACT_SCALE,
    };
    this.labelLayer.style.setProperty("--metre", `${Math.round(scale)}px`);
    const { recording, beyond } = playhead;
    const position = playhead.position + beyond;
    const shown = beyond > 0 ? afterLastTick(recording, state, beyond) : state;
    const labels = this.fight.show(recording, position, shown, content, shot);
    this.fight.arena.centreOn(cameras.focus, 2 * cameras.reachAt(cameras.focus));
    this.renderer.render(this.fight.scene, cameras.camera);
    this.labels.show(labels, cameras.camera);
    this.drawn = { recording, position };
    this.drawings++;
    this.notify();
  }
}
