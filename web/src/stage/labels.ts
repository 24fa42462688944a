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

  show({ className, lines, variables }: LabelRequest, { x, y, visible }: ScreenPoint): void {
    const { element } = this;
    element.className = className;
    element.hidden = !visible;
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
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

export class Labels {
  private readonly labels = new Keyed<Label>();

  constructor(private readonly layer: HTMLElement) {}

  show(requests: LabelRequest[], camera: Camera): void {
    // Every place is measured before any is written, which spares a layout for each label.
    const places = requests.map(({ at }) => project(at, camera, this.layer));
    requests.forEach((request, index) =>
      this.labels.get(request.key, () => new Label(this.layer)).show(request, places[index]!),
    );
    this.labels.sweep();
  }

  dispose(): void {
    this.labels.dispose();
  }
}
