/** Turns a keyboard and gamepads into one actor's inputs. It sends only what has changed. */

import type { Schemas } from "../api/client";
import type { FightStream } from "../api/stream";
import type { StageView } from "../stage/StageView";
import type { Control } from "./controls";

type Input = Omit<Extract<Schemas["StreamCommand"], { type: "input" }>, "type" | "actor">;

const DEAD_ZONE = 0.2;
/** In the side view, a stick tilted this far up or down counts as a jump or a crouch. */
const HALF_TILT = 0.5;
const WAYS = {
  up: { codes: ["KeyW", "ArrowUp"], pad: 12 },
  down: { codes: ["KeyS", "ArrowDown"], pad: 13 },
  left: { codes: ["KeyA", "ArrowLeft"], pad: 14 },
  right: { codes: ["KeyD", "ArrowRight"], pad: 15 },
};

const hundredths = (value: number) => Math.round(value * 100) / 100 + 0;

const stickOf = ({ axes: [x = 0, y = 0] }: Gamepad) => [x, -y];
const isTilted = (stick: number[]) => Math.hypot(...stick) > DEAD_ZONE;

/** A fight that was opened for playing waits on its first tick until the player acts. */
export const isWaiting = ({ paused, recording }: FightStream) =>
  paused && (recording?.length ?? 0) <= 1;

export const IDLE = {
  /** The controls that the service knows to be down. */
  held: new Set<Control>(),
  hasGamepad: false,
  /** In the side view, up jumps and down crouches, and the actor stays on its line. */
  sideOn: false,
};
type Status = typeof IDLE;

export class Controller {
  private status = IDLE;
  private readonly keys = new Set<string>();
  private readonly listening = new AbortController();
  /** By id, whether each device that has been seen is taken for a gamepad. */
  private readonly isGamepad = new Map<string, boolean>();
  private stick = "0,0";
  private camera: number | undefined;
  private animation = 0;

  constructor(
    private readonly stream: FightStream,
    private readonly actor: string,
    private readonly controls: Control[],
    private readonly view: StageView | undefined,
    private readonly onStatus: (status: Status) => void,
  ) {
    onStatus(IDLE);
    // Capturing gives the fight a key before the page's own shortcuts get that key.
    const options = { signal: this.listening.signal, capture: true };
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener("keyup", (event) => this.keys.delete(event.code) && this.update(), options);
    addEventListener("blur", () => this.releaseKeys(), { signal: this.listening.signal });
    // Space would otherwise also press whichever button had the focus.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.poll();
  }

  dispose(): void {
    this.listening.abort();
    cancelAnimationFrame(this.animation);
    this.releaseKeys();
  }

  private press(event: KeyboardEvent): void {
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    const codes = [
      ...Object.values(WAYS).flatMap((way) => way.codes),
      ...this.controls.map(({ code }) => code),
    ];
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !codes.includes(event.code))
      return;
    event.preventDefault();
    this.keys.add(event.code);
    this.update();
  }

  /** The page gets no keyup for a key that is released while another window has the focus. */
  private releaseKeys(): void {
    this.keys.clear();
    this.update([]);
  }

  private poll(): void {
    this.animation = requestAnimationFrame(() => this.poll());
    this.update();
  }

  /** Browsers offer gamepads only to pages on localhost or HTTPS. */
  private gamepads(): Gamepad[] {
    const devices = "getGamepads" in navigator ? navigator.getGamepads() : [];
    return devices.filter((pad) => pad !== null).filter((pad) => this.acceptAsGamepad(pad));
  }

  /** Pedals, throttles and some mice and keyboards call themselves gamepads, and their axes rest at
   * an end. So a device counts if its stick is centred when first seen, or, with the standard
   * layout, once it has been. */
  private acceptAsGamepad(pad: Gamepad): boolean {
    const known = this.isGamepad.get(pad.id);
    const mayJoin = known === undefined || pad.mapping === "standard";
    const admitted = known === true || (mayJoin && !isTilted(stickOf(pad)));
    this.isGamepad.set(pad.id, admitted);
    return admitted;
  }

  private update(pads = this.gamepads()): void {
    // Changes during a dropped connection are sent once the stream is back.
    if (this.stream.lost || !this.stream.live) return;
    const isDown = (codes: (string | undefined)[], button: number | undefined) =>
      codes.some((code) => code !== undefined && this.keys.has(code)) ||
      pads.some((pad) => button !== undefined && pad.buttons[button]?.pressed);
    const way = (name: keyof typeof WAYS) => Number(isDown(WAYS[name].codes, WAYS[name].pad));
    const keyed = [way("right") - way("left"), way("up") - way("down")];
    const [right = 0, up = 0] = [keyed, ...pads.map(stickOf)].find(isTilted) ?? [];

    const sideOn = this.view?.cameras.mode === "side";
    const implied = sideOn && Math.abs(up) > HALF_TILT ? (up > 0 ? "jump" : "crouch") : undefined;
    const held = this.controls.filter(
      ({ code, pad, action }) =>
        isDown([code], pad) || ("button" in action && action.button === implied),
    );
    this.steer(right, sideOn ? 0 : up);
    this.hold({ held: new Set(held), hasGamepad: pads.length > 0, sideOn });
  }

  /** Up the screen is away from the camera. */
  private steer(right: number, up: number): void {
    const yaw = ((this.view?.cameraYaw() ?? 0) * Math.PI) / 180;
    const length = Math.max(1, Math.hypot(right, up));
    const [sin, cos] = [Math.sin(yaw) / length, Math.cos(yaw) / length];
    const stick = [hundredths(right * cos + up * sin), hundredths(up * cos - right * sin)];
    if (String(stick) === this.stick) return;
    this.stick = String(stick);
    this.send({ stick });
  }

  private hold(status: Status): void {
    const [was, { held, hasGamepad, sideOn }] = [this.status, status];
    const changed = this.controls.filter((control) => held.has(control) !== was.held.has(control));
    if (changed.length === 0 && hasGamepad === was.hasGamepad && sideOn === was.sideOn) return;
    this.onStatus((this.status = status));
    for (const control of changed) {
      const { action } = control;
      const down = held.has(control);
      if (down) this.sendAim();
      if ("guard" in action) this.send({ guard: down });
      else if ("button" in action)
        this.send(down ? { press: action.button } : { release: action.button });
      else if (down) this.send(action);
    }
  }

  /** The camera and the aim only affect what a press starts, so they are sent just before one. */
  private sendAim(): void {
    const { view } = this;
    // From the side, the mouse and the camera would only turn the actor off its line.
    if (!view || this.status.sideOn) return;
    const camera = Math.round(view.cameraYaw()) + 0;
    if (camera !== this.camera) this.send({ camera });
    this.camera = camera;
    const feet = view.state?.actors.find(({ id }) => id === this.actor)?.position[1];
    const aim = view.pointedAt(feet ?? 0);
    if (aim) this.send({ aim: aim.map(hundredths) });
  }

  private send(input: Input): void {
    this.stream.send({ type: "input", actor: this.actor, ...input });
    if (isWaiting(this.stream)) this.stream.send({ type: "play" });
  }
}
