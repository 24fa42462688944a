import { Handle, Position, useConnection, type Node, type NodeProps } from "@xyflow/react";
import { TriangleAlert } from "lucide-react";

import type { Card } from "./placement";
import type { Edge } from "./useCombos";
import type { ComboView } from "./view";
import { conditionOf, describe, KIND_WORDS, verdictOf, windowOf } from "./wording";

export type CardNode = Node<{
  card: Card;
  view: ComboView;
  isOpen: boolean;
  isUnsaved: boolean;
  onOpen: (skill: string) => void;
  /** With `extend`, the edge goes on from the selected route. */
  onRoute: (edge: Edge, extend: boolean) => void;
}>;

function RouteRow({
  edge,
  view,
  onRoute,
}: { edge: Edge } & Pick<CardNode["data"], "view" | "onRoute">) {
  const { tone, text } = verdictOf(edge, view.guard);
  const description = describe(edge, view.guard);
  return (
    <button
      type="button"
      className="combo-route"
      data-tone={tone}
      title={description}
      aria-label={description}
      aria-pressed={view.edges.includes(edge.id)}
      onClick={({ shiftKey }) => onRoute(edge, shiftKey)}
    >
      <span>
        <bdi className="grow ellipsis">
          {edge.to === edge.from ? "↻" : "→"} {edge.to}
        </bdi>
        <b className="combo-verdict">{text}</b>
      </span>
      <small className="ellipsis">
        {edge.input && <bdi className="combo-input">{edge.input}</bdi>}
        {edge.kind !== "link" && `${KIND_WORDS[edge.kind]} `}
        {windowOf(edge)} <bdi>{conditionOf(edge)}</bdi>
      </small>
    </button>
  );
}

export function SkillCard({
  data: { card, isOpen, isUnsaved, onOpen, ...rest },
}: NodeProps<CardNode>) {
  const { id, input, problem, start } = card.skill;
  const takesLink = useConnection(({ fromNode }) => fromNode !== null && fromNode.id !== id);
  return (
    <div className="combo-card" data-open={isOpen} data-start={start}>
      <Handle type="source" position={Position.Right} className="combo-head">
        <button
          type="button"
          aria-label={id}
          aria-current={isOpen}
          title={problem ?? `Click to open ${id}. Drag to another skill to make a link.`}
          onClick={() => onOpen(id)}
        >
          <bdi className="ellipsis">{id}</bdi>
          {isUnsaved && <i className="combo-unsaved" title="Unsaved changes" />}
          {problem && <TriangleAlert aria-hidden />}
          {input && <bdi className="combo-input ellipsis">{input}</bdi>}
        </button>
      </Handle>
      {card.routes.map((edge) => (
        <RouteRow key={edge.id} edge={edge} {...rest} />
      ))}
      <Handle
        type="target"
        position={Position.Left}
        className="combo-drop"
        data-ready={takesLink}
        isConnectableStart={false}
      />
    </div>
  );
}
