import { useCallback, useEffect, useMemo, useState } from "react";

import { api, unwrap, type Schemas } from "../../api/client";
import type { Draft } from "../model/Draft";
import { useAnswer } from "../model/useAnswer";
import { graphRequest, useComboView, type ComboView } from "./view";

export type Graph = Schemas["ComboGraph"];
export type Skill = Schemas["ComboNode"];
export type Edge = Schemas["ComboEdge"];

interface RouteAnswer {
  played?: Schemas["PlayedRoute"];
  error?: Error;
  /** It changes with what is selected, and stays the same through edits. */
  name?: string;
}

export interface Combos {
  view: ComboView;
  graph: Graph | undefined;
  graphError: Error | undefined;
  /** The selected route, once the service has worked out its inputs or refused to. */
  route: RouteAnswer | undefined;
}

/** The next skill's editor shows this until it has its own, so that the graph does not blink. */
let lastGraph: Graph | undefined;

/** The graph and the selected route for the skill as it is now, or nothing while they are closed. */
export function useCombos({ address, value }: Draft, libraryTime: number): Combos | undefined {
  const view = useComboView(address);
  const { character, opponent, guard, frame } = view ?? {};
  const isOpen = view !== undefined;
  const request = useMemo(
    () => (isOpen ? graphRequest(address.id, value, { character, opponent }) : undefined),
    [isOpen, address, value, character, opponent],
  );
  const graph = useAnswer(
    useCallback(
      async () => request && unwrap(api.POST("/v1/combo-graph", { body: request })),
      [request],
    ),
    libraryTime,
  );
  const [inherited] = useState(lastGraph?.character === character ? lastGraph : undefined);
  useEffect(() => {
    lastGraph = graph.reply ?? lastGraph;
  }, [graph.reply]);

  const wanted = JSON.stringify(view?.edges ?? []);
  const { reply } = useAnswer(
    useCallback(async (): Promise<RouteAnswer | undefined> => {
      const edges = JSON.parse(wanted) as string[];
      if (!request || edges.length === 0) return undefined;
      const body = { ...request, edges, guard, frame };
      return unwrap(api.POST("/v1/combo-route", { body })).then(
        (played) => ({ played, name: [wanted, guard, frame].join() }),
        (error: Error) => ({ error }),
      );
    }, [request, wanted, guard, frame]),
    libraryTime,
  );
  // An undo may take the selected link away, and a redo bring it back.
  const isGone = reply?.error && !graph.reply?.edges.some(({ id }) => id === view?.edges.at(-1));
  return (
    view && {
      view,
      graph: graph.reply ?? inherited,
      graphError: graph.error,
      route: view.edges.length > 0 && !isGone ? reply : undefined,
    }
  );
}
