/** Text over the scene. It is HTML, so that any script shows properly and stays sharp. */

import type { Camera, Vector3 } from "three";

import { Keyed } from "./keyed";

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
  /** It moves aside for others that do. */
  yields?: boolean;
  /** One element each. */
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

  dispose(): void {
    this.element.remove();
  }
}

/** In a crowd there is no room to move into. */
const MOST_SPREAD = 16;
const SPREADING_PASSES = 6;
const GAP = 3;

/** Pushes labels that overlap apart, to the left and the right. Each stands on its point. */
function spreadOut(labels: (ScreenPoint & { element: HTMLElement })[]): void {
  if (labels.length > MOST_SPREAD) return;
  const boxes = labels
    .map((label) => ({
      label,
      width: label.element.offsetWidth,
      height: label.element.offsetHeight,
    }))
    .sort((a, b) => a.label.x - b.label.x);
  const pairs = boxes.flatMap((left, index) =>
    boxes.slice(index + 1).map((right) => [left, right] as const),
  );
  for (let pass = 0; pass < SPREADING_PASSES; pass++) {
    for (const [left, right] of pairs) {
      const level =
        left.label.y - left.height < right.label.y && right.label.y - right.height < left.label.y;
      const overlap = (left.width + right.width) / 2 + GAP - (right.label.x - left.label.x);
      if (!level || overlap <= 0) continue;
      left.label.x -= overlap / 2;
      right.label.x += overlap / 2;
    }
  }
}

export class Labels {
  private readonly labels = new Keyed<Label>();

  constructor(private readonly layer: HTMLElement) {}

  show(requests: LabelRequest[], camera: Camera): void {
    // Every place is measured before any is written, which spares a layout for each label.
    const places = requests.map(({ at }) => project(at, camera, this.layer));
    const placed = requests.map((request, index) => {
      const label = this.labels.get(request.key, () => new Label(this.layer));
      label.fill(request);
      return { ...places[index]!, element: label.element, yields: request.yields };
    });
    this.labels.sweep();
    spreadOut(placed.filter(({ yields, visible }) => yields && visible));
    for (const { element, x, y, visible } of placed) {
      element.style.visibility = visible ? "" : "hidden";
      element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    }
  }

  dispose(): void {
    this.labels.dispose();
  }
}
