/** The stage, with the choice of what the definition is tried against. */

import { Clapperboard } from "lucide-react";

import type { JsonObject } from "../../api/json";
import { isKind } from "../../api/kinds";
import { idsOf, type Address } from "../../api/library";
import { ApiError, messageOf } from "../../api/problem";
import { href } from "../../shell/route";
import type { EditedShape } from "../../stage/Handles";
import { Boundary, onDemand } from "../../ui/Boundary";
import { Notice } from "../../ui/Notice";
import { Empty, Loading } from "../../ui/states";
import { libraryPath } from "../model/findings";
import { DUMMIES, usesDummy, type Setup } from "./request";
import type { Preview } from "./usePreview";

const Stage = onDemand(() => import("../../stage/Stage"));

interface PreviewPaneProps {
  address: Address;
  library: JsonObject;
  preview: Preview;
  setup: Setup;
  onSetup: (setup: Setup) => void;
  subject: string | undefined;
  edited: EditedShape | undefined;
}

const options = (ids: string[], prefix = "") =>
  ids.map((id) => (
    <option key={id} value={prefix + id}>
      {id}
    </option>
  ));

function SetupBar({
  address,
  library,
  setup,
  onSetup,
  preview: { frameData },
}: Omit<PreviewPaneProps, "subject" | "edited">) {
  if (address.kind === "scenarios") return null;
  const onDummy = usesDummy(address) && setup.scenario === undefined;
  const assumed = Object.entries(frameData?.assumed ?? {}).map(
    ([name, value]) => `${name} = ${value}`,
  );
  function choose(choice: string) {
    // No id has a slash, so a scenario cannot be taken for a dummy.
    if (choice.startsWith("/")) onSetup({ ...setup, scenario: choice.slice(1) });
    else onSetup({ ...setup, scenario: undefined, dummy: choice as Setup["dummy"] });
  }
  return (
    <div className="toolbar setup">
      <select
        aria-label="Preview against"
        value={setup.scenario === undefined ? setup.dummy : `/${setup.scenario}`}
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
        <optgroup label="In a scenario">{options(idsOf(library, "scenarios"), "/")}</optgroup>
      </select>
      {onDummy && (
        <>
          <label className="row">
            Cast by
            <select
              value={setup.character ?? ""}
              onChange={({ target }) => onSetup({ ...setup, character: target.value || undefined })}
            >
              <option value="">
                {setup.character === undefined && frameData
                  ? `${frameData.character ?? "A plain figure"} (default)`
                  : "Default"}
              </option>
              {options(idsOf(library, "characters"))}
            </select>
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

/** The definition's own errors are at its fields. One in another definition is linked from here. */
function Refusal({ address, error, stale }: { address: Address; error: Error; stale: boolean }) {
  const errors = error instanceof ApiError ? error.problem.errors : undefined;
  const others = (errors ?? [])
    .map(({ pointer, detail }) => ({ path: libraryPath(pointer), detail }))
    .filter(({ path: [kind, id] }) => kind !== address.kind || id !== address.id);
  return (
    <Notice tone="danger">
      {stale && "This is the last version that ran. "}
      {!errors
        ? messageOf(error)
        : others.length === 0 && "The inspector lists what stops this one."}
      {others.length > 0 && (
        <ul>
          {others.map(({ path: [kind = "", id], detail }, index) => (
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
  const {
    address,
    preview: { playhead, error },
  } = props;
  const refusal = error && (
    <Refusal address={address} error={error} stale={playhead !== undefined} />
  );
  return (
    <section className="fill preview" aria-label="Preview">
      <SetupBar {...props} />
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
