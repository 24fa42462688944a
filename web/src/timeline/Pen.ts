import { cached } from "../ui/cached";
import { cssValue } from "../ui/theme";
import type { Glyph } from "./looks";

const MOST_WIDTHS = 5000;

/** Outlines about the origin, some ten pixels across. */
const GLYPHS: Record<Glyph, { path: Path2D; stroked?: true }> = {
  diamond: { path: new Path2D("M0-5 5 0 0 5-5 0z") },
  hollow: { path: new Path2D("M0-4 4 0 0 4-4 0z"), stroked: true },
  flag: { path: new Path2D("M-.7 6V-6L6-3 .7 0V6z") },
  loop: { path: new Path2D("M3.6 1.6A4 4 0 1 1 3.3-2.2M3.8-5v3.2H.6"), stroked: true },
  cross: { path: new Path2D("M-3.5-3.5l7 7m0-7-7 7"), stroked: true },
  note: { path: new Path2D("M-4-2h2.5L2.5-5V5L-1.5 2H-4z") },
  spark: { path: new Path2D("M0-5 1.3-1.3 5 0 1.3 1.3 0 5-1.3 1.3-5 0-1.3-1.3z") },
  dot: { path: new Path2D("M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0") },
};

/** A canvas in CSS pixels, with the few strokes that the timeline is made of. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  width = 0;
  height = 0;
  private readonly widths = new Map<string, number>();
  private hatching?: CanvasPattern;
  private color = "";

  constructor(readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d")!;
  }

  /** Clears the canvas, and gives it this size. */
  begin(width: number, height: number): void {
    const { canvas, context } = this;
    const ratio = devicePixelRatio;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    [this.width, this.height, this.color] = [width, height, ""];
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = `500 11px ${cssValue("font")}`;
    context.textBaseline = "middle";
  }

  /** Draws within a rectangle that reaches to the right and bottom edges. */
  within(left: number, top: number, draw: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, top, this.width, this.height);
    this.context.clip();
    draw();
    this.context.restore();
    this.color = "";
  }

  /** Setting a colour parses it, so skip the thousands of repeats in each frame. */
  use(color: string): void {
    if (color !== this.color) this.context.fillStyle = this.color = color;
  }

  rect(color: string, x: number, y: number, width: number, height: number): void {
    this.use(color);
    this.context.fillRect(x, y, width, height);
  }

  outline(color: string, x: number, y: number, width: number, height: number): void {
    this.context.strokeStyle = color;
    this.context.lineWidth = 1.5;
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, 3);
    this.context.stroke();
  }

  hatch(x: number, y: number, width: number, height: number): void {
    this.context.fillStyle = this.hatching ??= this.makeHatching();
    this.context.fillRect(x, y, width, height);
    this.color = "";
  }

  glyph(glyph: Glyph, color: string, x: number, y: number): void {
    const { context } = this;
    const { path, stroked } = GLYPHS[glyph];
    context.translate(x, y);
    if (stroked) {
      context.strokeStyle = color;
      context.lineWidth = 1.5;
      context.stroke(path);
    } else {
      this.use(color);
      context.fill(path);
    }
    context.translate(-x, -y);
  }

  measure(text: string): number {
    if (this.widths.size > MOST_WIDTHS) this.widths.clear();
    return cached(this.widths, text, () => this.context.measureText(text).width);
  }

  /** Call this when the font has loaded. */
  forgetWidths(): void {
    this.widths.clear();
  }

  /** Writes a text only where all of it has room, and says whether it did. */
  text(color: string, text: string, x: number, y: number, room = Infinity): boolean {
    if (room < 5 || this.measure(text) > room) return false;
    this.use(color);
    this.context.fillText(text, x, y);
    return true;
  }

  /** Cuts a text short if it must, as long as a few characters are left. An id such as `wren.5L`
   * first loses its character's prefix. */
  clippedText(color: string, text: string, x: number, y: number, room: number): void {
    if (this.text(color, text, x, y, room) || room < 28) return;
    const [, own] = /^[^\s.]+\.(.+)$/.exec(text) ?? [];
    if (own && !/^[−+-]?\d/.test(text)) return this.clippedText(color, own, x, y, room);
    const characters = [...text];
    const kept = Math.floor((characters.length * (room - 11)) / this.measure(text));
    this.text(color, `${characters.slice(0, kept).join("")}…`, x, y);
  }

  private makeHatching(): CanvasPattern {
    const tile = Object.assign(document.createElement("canvas"), { width: 5, height: 5 });
    const context = tile.getContext("2d")!;
    context.strokeStyle = `${cssValue("cue")}66`;
    context.stroke(new Path2D("M-1 6 6-1M-1 1 1-1M4 6 6 4"));
    return this.context.createPattern(tile, "repeat")!;
  }
}
