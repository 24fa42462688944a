/** The pane of the combo graph: whose it is, its canvas, and what follows the open skill unlinked. */

import { getAt, listOf, textOf, type JsonObject } from "../../api/json";
import { idsOf } from "../../api/library";
import { messageOf } from "../../api/problem";
import { Notice } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { Failed, Loading } from "../../ui/states";
import { Tabs } from "../../ui/Tabs";
import { toastError } from "../../ui/toasts";
import type { Draft } from "../model/Draft";
import { runErrors } from "../model/findings";
import { Canvas } from "./Canvas";
import { makeLink } from "./linking";
import type { Combos, Edge } from "./useCombos";
import { NO_ROUTE, showView, skillsOn, type ComboView } from "./view";
import { describe, measureOf, verdictOf } from "./wording";
import "./graph.css";

interface ComboGraphProps {
  combos: Combos;
  draft: Draft;
  library: JsonObject;
}

function Choices({ combos: { view, graph }, draft: { address }, library }: ComboGraphProps) {
  const characters = idsOf(library, "characters");
  const skillsOf = (id: string) => listOf(getAt(library, ["characters", id, "skills"]));
  const character = view.character ?? graph?.character ?? "";
  function choose(id: string) {
    const skills = skillsOf(id);
    const skill = skills.includes(address.id) ? address.id : textOf(skills[0]);
    showView({ character: id || undefined, ...NO_ROUTE }, skill);
  }
  return (
    <header className="toolbar setup">
      <label className="row">
        Combos of
        <Select
          value={character}
          options={[...new Set([character, ...characters.filter((id) => skillsOf(id).length > 0)])]}
          textOf={(id) => id || "A plain figure"}
          onChange={choose}
        />
      </label>
      <label className="row grow">
        Against
        <Select
          value={view.opponent ?? ""}
          options={["", ...characters]}
          textOf={(id) => id || "A dummy"}
          onChange={(id) => showView({ opponent: id || undefined })}
        />
      </label>
      <Tabs
        label="Gaps"
        tabs={{ hit: "On hit", block: "On block" }}
        value={view.guard ? "block" : "hit"}
        onChange={(tab) => showView({ guard: tab === "block" })}
      />
    </header>
  );
}

interface UnlinkedProps {
  edges: Edge[];
  view: ComboView;
  onRoute: (edge: Edge, extend: boolean) => void;
}

/** Any skill can follow one that has ended, so these routes are a list and have no wires. */
function Unlinked({ edges, view, onRoute }: UnlinkedProps) {
  const gapOf = (edge: Edge) => measureOf(edge, view.guard)?.gap ?? null;
  const measured = edges.filter((edge) => gapOf(edge) !== null);
  if (measured.length === 0) return null;
  return (
    <footer className="combo-unlinked" role="group" aria-label="With no link">
      <span className="muted">With no link</span>
      {measured
        .toSorted((a, b) => gapOf(a)! - gapOf(b)!)
        .map((edge) => {
          const { tone, text } = verdictOf(edge, view.guard);
          return (
            <button
              key={edge.id}
              type="button"
              data-tone={tone}
              title={describe(edge, view.guard)}
              aria-label={describe(edge, view.guard)}
              aria-pressed={view.edges.includes(edge.id)}
              onClick={({ shiftKey }) => onRoute(edge, shiftKey)}
            >
              <bdi>→ {edge.to}</bdi> <b className="combo-verdict">{text}</b>
            </button>
          );
        })}
    </footer>
  );
}

/** The mistake may be in any of the character's skills, so it is named where it is not the open one. */
function whyNot(error: Error, { address }: Draft): string {
  const first = runErrors(error, address)?.[0];
  return first?.id && !first.isOwn ? `In ${first.id}: ${first.detail}.` : messageOf(error);
}

export default function ComboGraph(props: ComboGraphProps) {
  const { combos, draft } = props;
  const [{ view, graph, graphError }, open] = [combos, draft.address.id];
  const character = graph?.character ?? undefined;
  // A route stays selected while one of its skills is open, since an edit of any changes its gaps.
  const onOpen = (skill: string) =>
    showView({ character, ...(!skillsOn(view.edges).includes(skill) && NO_ROUTE) }, skill);
  function onRoute({ id, from }: Edge, extend: boolean) {
    const before = extend && skillsOn(view.edges).at(-1) === from ? view.edges : [];
    showView({ character, edges: [...before, id], frame: undefined }, from);
  }
  return (
    <section className="panel combo-graph" aria-label="Combo graph">
      <Choices {...props} />
      {graph ? (
        <>
          {graphError && (
            <Notice tone="warning" banner>
              This is the last graph that could be measured. {whyNot(graphError, draft)}
            </Notice>
          )}
          <div className="combo-canvas" data-stale={graphError !== undefined}>
            <Canvas
              {...{ graph, view, open, onOpen, onRoute }}
              onLink={(first, second) =>
                void makeLink(graph, draft, first, second).catch(toastError)
              }
            />
          </div>
          <Unlinked
            edges={graph.edges.filter(({ from, pointer }) => from === open && pointer === null)}
            {...{ view, onRoute }}
          />
        </>
      ) : graphError ? (
        <Failed error={new Error(whyNot(graphError, draft))} />
      ) : (
        <Loading label="Playing the routes" />
      )}
    </section>
  );
}
