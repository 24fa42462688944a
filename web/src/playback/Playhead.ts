import { clamp } from "../ui/clamp";
import { Observable } from "../ui/observable";
import { aftermathTicks } from "./aftermath";
import type { Recording } from "./Recording";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** The moment of a recording that every view shows. Call `pause` to dispose of a playhead. */
export class Playhead extends Observable {
  /** The position in ticks, with a fraction during playback. */
  position = 0;
  /** For how many ticks playback has gone on after the last, to show a finishing blow out. */
  beyond = 0;
  speed = 1;
  playing = false;
  looping = false;
  /** The playhead stays on the newest tick, so the stream sets the pace. */
  following = false;
  /** Called when the user moves a playhead that may have been following a stream. */
  onTakeOver?: () => void;
  private animation = 0;

  constructor(public recording: Recording) {
    super();
  }

  get tick(): number {
    return Math.floor(this.position);
  }

  get lastTick(): number {
    return Math.max(0, this.recording.length - 1);
  }

  /** Shows the same moment of another recording, such as a newer preview. */
  show(recording: Recording): void {
    this.recording = recording;
    this.beyond = 0;
    this.moveTo(this.position);
  }

  seek(tick: number): void {
    this.takeOver();
    this.beyond = 0;
    this.moveTo(Math.round(tick));
  }

  /** Goes to the last tick, waiting for it if it has yet to arrive. */
  seekEnd(): void {
    this.seek(this.lastTick);
    if (!this.recording.result) this.follow();
  }

  step(ticks: number): void {
    this.pause();
    this.seek(this.tick + ticks);
  }

  play(): void {
    if (this.playing) return;
    if (this.recording.result && this.tick >= this.lastTick && !this.following)
      this.position = this.beyond = 0;
    this.playing = true;
    this.animate();
    this.notify();
  }

  follow(): void {
    this.following = true;
    this.play();
  }

  pause(): void {
    cancelAnimationFrame(this.animation);
    this.playing = false;
    this.takeOver();
    this.moveTo(this.tick);
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.takeOver();
    this.notify();
  }

  setLooping(looping: boolean): void {
    this.looping = looping;
    this.notify();
  }

  private takeOver(): void {
    this.following = false;
    this.onTakeOver?.();
  }

  private moveTo(position: number): void {
    this.position = clamp(position, 0, this.lastTick);
    this.notify();
  }

  private animate(before?: number): void {
    this.animation = requestAnimationFrame((now) => {
      this.animate(now);
      this.advance((now - (before ?? now)) / 1000);
    });
  }

  private advance(seconds: number): void {
    const ticks = seconds * this.speed * this.recording.setting.tick_rate;
    if (this.recording.result && this.position >= this.lastTick) {
      if (this.beyond < aftermathTicks(this.recording)) {
        this.beyond += ticks;
        this.notify();
      } else if (this.looping) this.seek(0);
      else this.pause();
    } else if (this.following) this.moveTo(this.lastTick);
    else this.moveTo(this.position + ticks);
  }
}
