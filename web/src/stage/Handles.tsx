/** Handles that move and resize a shape. They are HTML, so they take the focus and the arrow keys. */

import type { KeyboardEvent, PointerEvent } from "react";
import { Vector3 } from "three";

import type { Shape } from "../playback/types";
import { dragToEdit } from "../ui/drag";
import { useObserved } from "../ui/observable";
import { gripsOf, gripValue, type Grip } from "./grips";
import { Mount } from "./mount";
import type { StageView } from "./StageView";

export interface EditedShape {
  /** The actor that the shape turns with. */
  actor: string;
  shape: Shape;
  /** A size that an expression gives has no handle. */
  isFixed: (grip: Grip) => boolean;
  /** Starts an edit, and returns its setter. Calling the setter with no value undoes the edit. */
  edit: (grip: Grip) => (value?: number) => void;
}

const ARROW_PIXELS = 54;
/** A handle that points nearly at the camera is hidden, since a small drag would move it far. */
const LEAST_SIDEWAYS = 0.2;
const FAR = 1000;
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
};

export function Handles({ view, edited }: { view: StageView; edited: EditedShape }) {
  useObserved(view, (each) => each.drawings);
  const owner = view.state?.actors.find(({ id }) => id === edited.actor);
  const mount = Mount.on(owner, edited.shape.bone);
  if (!mount || view.drawings === 0) return null;
  const centre = mount.point(edited.shape.offset);
  const hub = view.project(centre);
  const pixel = view.metresPerPixel(centre);
  const handles = gripsOf(edited.shape, ARROW_PIXELS * pixel)
    .filter((grip) => !edited.isFixed(grip))
    .map((grip) => {
      const point = mount.direction(grip.at).add(centre);
      const along = mount.direction(grip.along);
      const [at, next] = [
        view.project(point),
        view.project(point.clone().addScaledVector(along, pixel)),
      ];
      const [dx, dy] = [next.x - at.x, next.y - at.y];
      return { grip, point, along, at, turn: Math.atan2(dy, dx), sideways: Math.hypot(dx, dy) };
    })
    .filter(({ at, sideways }) => at.visible && sideways > LEAST_SIDEWAYS);

  function pull(
    event: PointerEvent<HTMLElement>,
    { grip, point, along }: (typeof handles)[number],
  ) {
    const ends = [-FAR, FAR].map((far) => point.clone().addScaledVector(along, far));
    const distanceAt = (pointer: { clientX: number; clientY: number }) => {
      const nearest = new Vector3();
      view.rayAt(pointer).distanceSqToSegment(ends[0]!, ends[1]!, undefined, nearest);
      return nearest.sub(point).dot(along);
    };
    const start = distanceAt(event);
    const set = edited.edit(grip);
    view.steady = true;
    dragToEdit(event, {
      move: (moved) => set(gripValue(grip, (distanceAt(moved) - start) * grip.rate)),
      cancel: set,
      end: () => {
        view.steady = false;
        view.redraw();
      },
    });
  }

  function step(event: KeyboardEvent, grip: Grip) {
    const way = KEY_STEPS[event.key];
    if (!way) return;
    event.preventDefault();
    const size = (grip.field === "angle" ? 1 : 0.01) * (event.shiftKey ? 1 : 5);
    edited.edit(grip)(gripValue(grip, way * size));
  }

  return (
    <div className="handles">
      <svg aria-hidden>
        {handles.map(
          ({ grip, at }) =>
            grip.field === "offset" && (
              <line
                key={grip.label}
                className={`axis-${grip.index}`}
                x1={hub.x}
                y1={hub.y}
                x2={at.x}
                y2={at.y}
              />
            ),
        )}
      </svg>
      {handles.map((handle) => {
        const { grip, at, turn } = handle;
        const reading = `${grip.value}${grip.field === "angle" ? "°" : " m"}`;
        return (
          <div
            key={grip.label}
            className={`handle ${grip.field === "offset" ? `arrow axis-${grip.index}` : ""}`}
            style={{ left: at.x, top: at.y }}
            role="spinbutton"
            tabIndex={0}
            aria-label={grip.label}
            aria-valuenow={grip.value}
            aria-valuetext={reading}
            onPointerDown={(event) => event.button === 0 && pull(event, handle)}
            onKeyDown={(event) => step(event, grip)}
          >
            <i style={{ rotate: grip.field === "offset" ? `${turn}rad` : undefined }} />
            <span>
              {grip.label} {reading}
            </span>
          </div>
        );
      })}
    </div>
  );
}
