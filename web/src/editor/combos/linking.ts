/** Making a link between two skills of the graph. */

import { listOf, type JsonObject } from "../../api/json";
import { fetchStored } from "../../api/library";
import { Draft } from "../model/Draft";
import { addItem } from "../tracks/operations";
import type { Graph, Skill } from "./useCombos";
import { showView } from "./view";

/** A skill with no `buttons` needs one from the link. It gets one that no other route from the first
 * skill has: that skill's own if it is free. */
function buttonFor({ nodes, edges }: Graph, first: Skill, second: Skill): string | undefined {
  if (second.buttons.length > 0) return undefined;
  const routes = edges.filter(({ from, pointer }) => from === first.id && pointer !== null);
  const buttons = [first, ...nodes].flatMap((skill) => skill.buttons);
  return buttons.find((button) => routes.every(({ input }) => input !== button));
}

/** The window is the first skill's recovery: all after its last hit, or else its second half. */
function linkBetween(graph: Graph, first: Skill, second: Skill): JsonObject {
  const from = Math.min(first.frames, (first.last_hit ?? Math.floor(first.frames / 2)) + 1);
  const button = buttonFor(graph, first, second);
  return { type: "link", from, to: first.frames, skill: second.id, ...(button && { button }) };
}

/** Adds the link to the first skill's draft, opens that skill and selects the new route. */
export async function makeLink(graph: Graph, open: Draft, first: Skill, second: Skill) {
  const address = { kind: "skills" as const, id: first.id };
  const draft = first.id === open.address.id ? open : Draft.of(address, await fetchStored(address));
  if (!draft) throw new Error(`The library no longer has the skill “${first.id}”.`);
  if (draft.history.present.unreadable !== undefined)
    throw new Error(`The JSON of “${first.id}” cannot be read, so a link cannot be added to it.`);
  const id = `${first.id}/link${listOf(draft.value.timeline).length}/${second.id}`;
  draft.edit(addItem(draft.value, linkBetween(graph, first, second))[0]);
  showView({ character: graph.character ?? undefined, edges: [id], frame: undefined }, first.id);
}
