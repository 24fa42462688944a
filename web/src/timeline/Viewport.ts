import { clamp } from "../ui/clamp";
import { Observable } from "../ui/observable";

/** The widths and heights, in pixels, that the canvas and the elements over it agree on. */
export const GUTTER = 168;
export const RULER = 26;

const MARGIN = 10;
const MOST_SCALE = 48;

/** Which ticks are in view. A tick is the stretch from its x to the next one's. */
export class Viewport extends Observable {
  /** The tick at the left edge. */
  start = 0;
  /** Pixels for each tick. */
  scale = 1;
  /** The width in pixels, without the gutter. */
  width = 0;
  /** How many ticks there are to look at. */
  extent = 1;

  get span(): number {
    return Math.max(1, this.width - 2 * MARGIN) / this.scale;
  }

  get end(): number {
    return this.start + this.span;
  }

  x(tick: number): number {
    return GUTTER + MARGIN + (tick - this.start) * this.scale;
  }

  tickAt(x: number): number {
    return this.start + (x - GUTTER - MARGIN) / this.scale;
  }

  /** Resizing keeps the same ticks in view. */
  resize(width: number): void {
    const { start, end } = this;
    this.width = width;
    this.fit(start, end);
  }

  fit(from: number, to: number): void {
    this.scale = this.allowed((this.scale * this.span) / Math.max(1, to - from));
    this.moveTo((from + to - this.span) / 2);
  }

  /** The tick `around` stays where it is. */
  zoom(factor: number, around: number): void {
    const offset = (around - this.start) * this.scale;
    this.scale = this.allowed(this.scale * factor);
    this.moveTo(around - offset / this.scale);
  }

  pan(pixels: number): void {
    this.moveTo(this.start + pixels / this.scale);
  }

  moveTo(start: number): void {
    this.start = clamp(start, 0, this.extent - this.span);
    this.notify();
  }

  shows(tick: number): boolean {
    return tick >= this.start - 0.5 && tick + 1 <= this.end + 0.5;
  }

  /** Turns the page if the tick is out of view. */
  reveal(tick: number): void {
    if (!this.shows(tick)) this.moveTo(tick - this.span * (tick < this.start ? 0.5 : 0.15));
  }

  private allowed(scale: number): number {
    return Math.min(MOST_SCALE, Math.max(scale, (this.scale * this.span) / this.extent));
  }
}
