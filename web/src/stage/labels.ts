/** Text over the scene. Labels are HTML, so that any script shows properly and stays sharp. */

import type { Camera, Vector3 } from "three";

import { Keyed } from "./keyed";
import { freePlace, overlaps, spreadOut, type Box } from "./placing";

export interface ScreenPoint {
  x: number;
  y: number;
  visible: boolean;
}

export function project(point: Vector3, camera: Camera, surface: HTMLElement): ScreenPoint {
  const { x, y, z } = point.clone().project(camera);
  return {
    x: ((1 + x) / 2) * surface.clientWidth,
    y: ((1 - y) / 2) * surface.clientHeight,
    visible: Math.abs(z) < 1,
  };
}

export interface LabelRequest {
  key: string;
  className: string;
  at: Vector3;
  /** An essential label is placed first, may move far, and shows even where there is no room. */
  essential?: boolean;
  /** Each line is an element of its own. */
  lines: string[];
  /** CSS variables, without their dashes. */
  variables?: Record<string, string | number>;
}

class Label {
  readonly element = document.createElement("div");

  constructor(parent: HTMLElement) {
    parent.append(this.element);
  }

  fill({ className, lines, variables }: LabelRequest): void {
    const { element } = this;
    element.className = className;
    lines.forEach((text, index) => {
      const line = element.children[index] ?? element.appendChild(document.createElement("bdi"));
      if (line.textContent !== text) line.textContent = text;
    });
    for (const [name, value] of Object.entries(variables ?? {})) {
      element.style.setProperty(`--${name}`, String(value));
    }
  }

  /** Puts the label at a point, with an offset in pixels. Without a point, the label is hidden. */
  moveTo(point: ScreenPoint | undefined, right = 0, down = 0): void {
    const { style } = this.element;
    style.visibility = point?.visible ? "" : "hidden";
    if (!point) return;
    style.translate = `${Math.round(point.x + right)}px ${Math.round(point.y + down)}px`;
    style.setProperty("--moved", `${Math.round(Math.hypot(right, down))}px`);
    style.setProperty("--way-back", `${Math.atan2(-down, -right)}rad`);
  }

  dispose(): void {
    this.element.remove();
  }
}

/** How many pixels a label may move. Farther off, a number would seem to be someone else's. */
const REACH = 20;
/** An essential label has a line to its point, and so may go farther. */
const ESSENTIAL_REACH = 160;

function boxOf(element: Element): Box {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left, top, width, height };
}

export class Labels {
  private readonly labels = new Keyed<Label>();

  constructor(private readonly layer: HTMLElement) {}

  show(requests: LabelRequest[], camera: Camera): void {
    // Every place is measured before any is written, which spares a layout for each label.
    const places = requests.map(({ at }) => project(at, camera, this.layer));
    const standing = requests.flatMap((request, index) => {
      const label = this.labels.get(request.key, () => new Label(this.layer));
      const point = places[index]!;
      label.fill(request);
      label.moveTo(point);
      return point.visible ? { label, point, essential: request.essential } : [];
    });
    this.labels.sweep();

    const room = boxOf(this.layer);
    const tools = [...this.layer.parentElement!.querySelectorAll(".stage-tools > *")];
    const taken = tools.map(boxOf);
    const measured = standing
      .map((each) => {
        const box = boxOf(each.label.element);
        return { ...each, home: { ...box }, box };
      })
      .filter(({ box }) => overlaps(box, room))
      .sort((a, b) => Number(b.essential ?? false) - Number(a.essential ?? false));
    spreadOut(measured.filter(({ essential }) => essential).map(({ box }) => box));
    for (const { label, point, home, box, essential } of measured) {
      const place =
        freePlace(box, taken, room, essential ? ESSENTIAL_REACH : REACH) ?? (essential && box);
      if (!place) label.moveTo(undefined);
      else {
        taken.push(place);
        label.moveTo(point, place.left - home.left, place.top - home.top);
      }
    }
  }

  dispose(): void {
    this.labels.dispose();
  }
}
