/** The stage, with the choice of what the definition is tried against. */

import { Clapperboard } from "lucide-react";

import { isKind } from "../../api/kinds";
import { idsOf, type Address } from "../../api/library";
import { messageOf } from "../../api/problem";
import { href } from "../../shell/route";
import type { EditedShape } from "../../stage/Handles";
import { Boundary, onDemand } from "../../ui/Boundary";
import { Notice } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { Empty, Loading } from "../../ui/states";
import { RouteBar } from "../combos/RouteMeasures";
import type { KindEditorProps } from "../Editor";
import { runErrors } from "../model/findings";
import { DUMMIES, usesDummy, type Setup } from "./request";

const Stage = onDemand(() => import("../../stage/Stage"));

interface PreviewPaneProps extends KindEditorProps {
  /** The actor that the camera follows. */
  subject?: string | undefined;
  edited: EditedShape | undefined;
}

function SetupBar({ draft: { address }, library, setup, onSetup, preview }: KindEditorProps) {
  const { frameData } = preview;
  if (address.kind === "scenarios") return null;
  const onDummy = usesDummy(address) && setup.scenario === undefined;
  const assumed = Object.entries(frameData?.assumed ?? {}).map(
    ([name, value]) => `${name} = ${value}`,
  );
  const usual =
    setup.character === undefined && frameData
      ? `${frameData.character ?? "A plain figure"} (default)`
      : "Default";
  // No id has a slash, so a scenario cannot be taken for a dummy, nor a dodger for either.
  function choose(choice: string) {
    const [dummy, id] = choice.split("/");
    onSetup({
      ...setup,
      dummy: id === undefined ? (dummy as Setup["dummy"]) : "stand",
      scenario: dummy === "" ? id : undefined,
      dodger: dummy === "dodger" ? id : undefined,
      dodge: undefined,
    });
  }
  const dummy = setup.dodger === undefined ? setup.dummy : `dodger/${setup.dodger}`;
  return (
    <div className="toolbar setup">
      <select
        aria-label="Preview against"
        value={setup.scenario === undefined ? dummy : `/${setup.scenario}`}
        onChange={({ target }) => choose(target.value)}
      >
        {usesDummy(address) ? (
          Object.entries(DUMMIES).map(([dummy, title]) => (
            <option key={dummy} value={dummy}>
              {title}
            </option>
          ))
        ) : (
          <option value={setup.dummy}>On its own</option>
        )}
        {address.kind === "skills" && (
          <optgroup label="Dodged by">
            {idsOf(library, "characters").map((id) => (
              <option key={id} value={`dodger/${id}`}>
                {id} dodges
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label="In a scenario">
          {idsOf(library, "scenarios").map((id) => (
            <option key={id} value={`/${id}`}>
              {id}
            </option>
          ))}
        </optgroup>
      </select>
      {onDummy && (
        <>
          <label className="row">
            Cast by
            <Select
              value={setup.character ?? ""}
              options={["", ...idsOf(library, "characters")]}
              textOf={(id) => id || usual}
              onChange={(id) => onSetup({ ...setup, character: id || undefined })}
            />
          </label>
          <label className="row">
            Distance
            <input
              type="number"
              min={0}
              step={0.1}
              placeholder={frameData?.distance == null ? "In reach" : `${frameData.distance} m`}
              value={setup.distance ?? ""}
              onChange={({ target }) =>
                onSetup({ ...setup, distance: target.value ? Number(target.value) : undefined })
              }
            />
          </label>
          {assumed.length > 0 && (
            <span
              className="ellipsis faint"
              title="The caster has no such attributes, so the preview gives them values."
            >
              Assumes {assumed.join(", ")}
            </span>
          )}
        </>
      )}
    </div>
  );
}

/** The definition's own errors show at its fields. Errors in other definitions are linked here. */
function Refusal({ address, error, stale }: { address: Address; error: Error; stale: boolean }) {
  const errors = runErrors(error, address);
  const others = errors?.filter(({ isOwn }) => !isOwn) ?? [];
  return (
    <Notice tone="danger">
      {stale && "This is the last version that ran. "}
      {!errors
        ? messageOf(error)
        : others.length === 0 && "The inspector lists what stops this one."}
      {others.length > 0 && (
        <ul>
          {others.map(({ kind, id, detail }, index) => (
            <li key={index}>
              {isKind(kind) && <a href={href(kind, id)}>{id}</a>} {detail}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}

export function PreviewPane({ subject, edited, ...props }: PreviewPaneProps) {
  const [{ address }, { playhead, error }] = [props.draft, props.preview];
  const played = props.combos?.route?.played;
  const refusal = error && (
    <Refusal address={address} error={error} stale={playhead !== undefined} />
  );
  return (
    <section className="fill preview" aria-label="Preview">
      {played ? <RouteBar played={played} /> : <SetupBar {...props} />}
      {playhead ? (
        <Boundary>
          <Stage
            playhead={playhead}
            subject={subject}
            edited={edited}
            wholeArena={address.kind === "arenas"}
          >
            <div className="preview-refusal">{refusal}</div>
          </Stage>
        </Boundary>
      ) : refusal ? (
        <Empty icon={Clapperboard} title="There is nothing to show yet">
          {refusal}
        </Empty>
      ) : (
        <Loading label="Running the preview" />
      )}
    </section>
  );
}
