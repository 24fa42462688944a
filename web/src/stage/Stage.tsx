/** The 3D view of whatever a playhead shows. */

import { Box, Focus, MonitorOff, PersonStanding, Spline, Tag } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";

import type { Playhead } from "../playback/Playhead";
import { Button, command, CommandButton, IconButton } from "../ui/Button";
import { capital } from "../ui/format";
import { useKeys } from "../ui/keys";
import { Notice } from "../ui/Notice";
import { useObserved, useValue } from "../ui/observable";
import { Select } from "../ui/Select";
import { Empty } from "../ui/states";
import { CAMERA_MODES, type CameraMode } from "./cameras";
import { unreadColors } from "./display";
import type { Layers } from "./FightScene";
import { Handles, type EditedShape } from "./Handles";
import { useModels } from "./models";
import { misfits } from "./sizing";
import { StageView } from "./StageView";
import "./stage.css";

interface StageProps {
  playhead: Playhead;
  /** The actor that the camera starts behind, and follows unless the user picks another. */
  subject?: string | undefined;
  edited?: EditedShape | undefined;
  wholeArena?: boolean;
  /** The camera until the user picks another. */
  camera?: CameraMode | undefined;
  onView?: (view: StageView | undefined) => void;
  /** Laid over the scene. */
  children?: ReactNode;
}

const LAYERS = [
  { layer: "hurtboxes", label: "Hurtboxes", icon: PersonStanding },
  { layer: "hitboxes", label: "Hitboxes", icon: Box },
  { layer: "trails", label: "Trails", icon: Spline },
  { layer: "labels", label: "Names, numbers and cues", icon: Tag },
] as const;

const CAMERA_KEYS: Record<string, (view: StageView) => void> = {
  ArrowLeft: (view) => view.cameras.nudge(-1, 0),
  ArrowRight: (view) => view.cameras.nudge(1, 0),
  ArrowUp: (view) => view.cameras.nudge(0, 1),
  ArrowDown: (view) => view.cameras.nudge(0, -1),
  PageUp: (view) => view.cameras.zoom(1),
  PageDown: (view) => view.cameras.zoom(-1),
};

/** `view` is null if the browser has no WebGL. */
function useStageView(playhead: Playhead) {
  const surface = useRef<HTMLDivElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<StageView | null>();
  useEffect(() => {
    try {
      const made = new StageView(surface.current!, labels.current!, playhead);
      setView(made);
      return () => made.dispose();
    } catch {
      setView(null);
    }
  }, [playhead]);
  return { surface, labels, view };
}

function ContextLost({ view }: { view: StageView }) {
  if (!useValue(view.lost)) return null;
  return (
    <div className="stage-lost" role="status">
      <Empty icon={MonitorOff} title="The 3D view has lost WebGL">
        It comes back by itself if the browser allows, and otherwise with a reload. Everything else
        on this page still works.
      </Empty>
    </div>
  );
}

export default function Stage({
  playhead,
  subject,
  edited,
  wholeArena,
  camera = "orbit",
  onView,
  children,
}: StageProps) {
  const recording = useObserved(playhead, (each) => each.recording);
  const { surface, labels, view } = useStageView(playhead);
  const { models, loading, failures } = useModels(recording);
  const [mode = camera, setMode] = useState<CameraMode>();
  const [picked, setPicked] = useState<string>();
  const [layers, setLayers] = useState<Layers>({
    hurtboxes: true,
    hitboxes: true,
    trails: true,
    labels: true,
  });
  const fighters = recording.setting.actors.filter((actor) => !actor.object).map(({ id }) => id);
  const followed =
    [picked, subject].find((id) => id !== undefined && fighters.includes(id)) ?? fighters[0];

  useEffect(() => view?.setCamera(mode, followed), [view, mode, followed]);
  useEffect(() => view?.show({ layers, models, wholeArena, draft: edited }));
  useEffect(() => onView?.(view ?? undefined), [view, onView]);
  const reset = command("Shift+C", "Reset the camera", Focus, () =>
    view?.setCamera(mode, followed),
  );
  useKeys("Stage", [
    {
      keys: ["C"],
      label: "Next camera",
      run: () => setMode(CAMERA_MODES[(CAMERA_MODES.indexOf(mode) + 1) % CAMERA_MODES.length]),
    },
    reset,
    { keys: ["Drag", "Arrows"], label: "Turn the camera" },
    { keys: ["Wheel", "PageUp", "PageDown"], label: "Zoom" },
  ]);

  function moveCamera(event: KeyboardEvent) {
    const move = CAMERA_KEYS[event.key];
    if (!move || !view || event.defaultPrevented) return;
    event.preventDefault();
    move(view);
  }

  return (
    <section className="stage" aria-label="Stage">
      <div
        ref={surface}
        className="stage-surface"
        role="img"
        aria-label="The fight in 3D"
        tabIndex={0}
        onKeyDown={moveCamera}
      />
      <div ref={labels} className={`stage-labels from-${mode}`} />
      {view && edited && <Handles view={view} edited={edited} />}
      {view === null ? (
        <Empty icon={MonitorOff} title="The 3D view needs WebGL 2">
          This browser has it switched off. Turn on hardware acceleration in its settings, then
          reload. Everything else on this page works without it.
        </Empty>
      ) : (
        <div className="stage-tools">
          <div role="group" aria-label="Camera">
            {CAMERA_MODES.map((each) => (
              <Button
                key={each}
                variant="quiet"
                aria-pressed={each === mode}
                onClick={() => setMode(each)}
              >
                {capital(each)}
              </Button>
            ))}
            {mode === "follow" && (
              <Select
                aria-label="Actor to follow"
                data-short
                value={followed}
                options={fighters}
                onChange={setPicked}
              />
            )}
            <CommandButton command={reset} />
          </div>
          <div role="group" aria-label="Layers">
            {LAYERS.map(({ layer, label, icon }) => (
              <IconButton
                key={layer}
                icon={icon}
                label={label}
                aria-pressed={layers[layer]}
                onClick={() => setLayers({ ...layers, [layer]: !layers[layer] })}
              />
            ))}
          </div>
        </div>
      )}
      {view && <ContextLost view={view} />}
      <div className="stage-notices">
        {unreadColors(recording).map((color) => (
          <Notice key={color} tone="warning">
            The display.color {color} is not a colour such as "#5b8def" or "teal".
          </Notice>
        ))}
        {misfits(recording, models).map(({ key, model, scale, baked }) => (
          <Notice key={key} tone="warning">
            Boxes on bones will miss the joints of {model}: its display.scale is {scale}, but the
            bones were baked at a scale of {Number(baked.toPrecision(3))}. Remove display.scale, or
            import the model again at that scale.
          </Notice>
        ))}
        {loading.map((name) => (
          <Notice key={name}>Loading the model {name}…</Notice>
        ))}
        {failures.map(({ name, error }) => (
          <Notice key={name} tone="warning">
            The model {name} cannot be shown, so a plain figure stands in. {error.message}
          </Notice>
        ))}
      </div>
      {children}
    </section>
  );
}
