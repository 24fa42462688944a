/** The cards and wires, to pan, zoom and drag links on. */

import {
  Background,
  BaseEdge,
  Panel,
  ReactFlow,
  useReactFlow,
  useStore,
  type Edge as FlowEdge,
  type EdgeProps,
  type Viewport,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useState } from "react";

import { unsavedIds } from "../../library/unsaved";
import { IconButton } from "../../ui/Button";
import { clamp } from "../../ui/clamp";
import { place, type Placement } from "./placement";
import { SkillCard, type CardNode } from "./SkillCard";
import type { Graph, Skill } from "./useCombos";
import { verdictOf, type Verdict } from "./wording";

type WireEdge = FlowEdge<{ path: string; tone: Verdict["tone"]; weight: string }>;

function Wire({ data }: EdgeProps<WireEdge>) {
  const { path, tone, weight } = data!;
  return (
    <g className="combo-wire" data-tone={tone} data-weight={weight}>
      <BaseEdge path={path} markerEnd={`url(#combo-arrow-${tone})`} interactionWidth={10} />
    </g>
  );
}

const Arrowheads = () => (
  <svg className="visually-hidden" aria-hidden>
    {["combo", "gap", "none", "dead"].map((tone) => (
      <marker
        key={tone}
        id={`combo-arrow-${tone}`}
        className="combo-arrow"
        data-tone={tone}
        markerUnits="userSpaceOnUse"
        markerWidth={8}
        markerHeight={8}
        refX={8}
        refY={4}
        orient="auto"
      >
        <path d="M0,0 L8,4 L0,8 Z" />
      </marker>
    ))}
  </svg>
);

const NODE_TYPES = { card: SkillCard };
const EDGE_TYPES = { wire: Wire };
const MARGIN = 16;
/** The zoom buttons and the hint take this much more at the foot. */
const FOOT = 20;
/** A graph that would need to be smaller than this shows only the part round the open skill. */
const READABLE_ZOOM = 0.72;

/** Where the person has moved each character's graph to. It outlasts a change of skill. */
const movedTo = new Map<Graph["character"], Viewport>();

interface FramingProps {
  placement: Placement;
  character: Graph["character"];
  open: string;
}

/** Keeps the graph in view until the person moves it. */
function Framing({ placement, character, open }: FramingProps) {
  const flow = useReactFlow();
  const [width, height] = [useStore((flow) => flow.width), useStore((flow) => flow.height)];
  function fitted(least: number): Viewport {
    const [across, down] = [width - 2 * MARGIN, height - 2 * MARGIN - FOOT];
    const zoom = clamp(Math.min(across / placement.width, down / placement.height), least, 1);
    const card = placement.cards.find(({ skill }) => skill.id === open) ?? placement.cards[0]!;
    const offset = (room: number, size: number, centre: number) =>
      MARGIN +
      (size * zoom <= room
        ? (room - size * zoom) / 2
        : clamp(room / 2 - centre * zoom, room - size * zoom, 0));
    return {
      zoom,
      x: offset(across, placement.width, card.x + card.width / 2),
      y: offset(down, placement.height, card.y + Math.min(card.height, down / zoom) / 2),
    };
  }
  const frame = useEffectEvent(() => {
    if (width > 0) void flow.setViewport(movedTo.get(character) ?? fitted(READABLE_ZOOM));
  });
  useEffect(() => frame(), [width, height, character, placement.width, placement.height]);
  const keep = (move: Promise<unknown>) =>
    void move.then(() => movedTo.set(character, flow.getViewport()));
  return (
    <Panel position="bottom-left" className="combo-zoom">
      <IconButton icon={ZoomOut} label="Zoom the graph out" onClick={() => keep(flow.zoomOut())} />
      <IconButton icon={ZoomIn} label="Zoom the graph in" onClick={() => keep(flow.zoomIn())} />
      <IconButton
        icon={Scan}
        label="Fit the graph"
        onClick={() => keep(flow.setViewport(fitted(0.05)))}
      />
    </Panel>
  );
}

interface CanvasProps extends Pick<CardNode["data"], "view" | "onOpen" | "onRoute"> {
  graph: Graph;
  open: string;
  onLink: (first: Skill, second: Skill) => void;
}

export function Canvas({ graph, open, onLink, ...shared }: CanvasProps) {
  const { view, onRoute } = shared;
  const placement = useMemo(() => place(graph), [graph]);
  const [pointed, setPointed] = useState<string>();
  const unsaved = unsavedIds("skills");
  const nodes = placement.cards.map((card): CardNode => {
    const { skill, x, y, width, height } = card;
    return {
      id: skill.id,
      type: "card",
      position: { x, y },
      width,
      height,
      measured: { width, height },
      data: { card, isOpen: skill.id === open, isUnsaved: unsaved.includes(skill.id), ...shared },
    };
  });
  const edges = placement.wires.map(({ edge, path, isCrowded }): WireEdge => {
    const isNear =
      pointed === undefined
        ? !isCrowded || edge.from === open
        : [edge.from, edge.to].includes(pointed);
    const weight = view.edges.includes(edge.id) ? "selected" : isNear ? "plain" : "faint";
    const { tone } = verdictOf(edge, view.guard);
    return {
      id: edge.id,
      type: "wire",
      source: edge.from,
      target: edge.to,
      data: { path, tone, weight },
    };
  });
  const skillOf = (id: string) => graph.nodes.find((skill) => skill.id === id)!;
  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      minZoom={0.05}
      nodesDraggable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      connectOnClick={false}
      zoomOnDoubleClick={false}
      connectionDragThreshold={4}
      deleteKeyCode={null}
      selectionKeyCode={null}
      panActivationKeyCode={null}
      isValidConnection={({ source, target }) => source !== target}
      onConnect={({ source, target }) => onLink(skillOf(source), skillOf(target))}
      onEdgeClick={({ shiftKey }, { id }) =>
        onRoute(
          graph.edges.find((edge) => edge.id === id)!,
          shiftKey,
        )
      }
      onNodeMouseEnter={(_, { id }) => setPointed(id)}
      onNodeMouseLeave={() => setPointed(undefined)}
      onMove={(event, viewport) => event && movedTo.set(graph.character, viewport)}
    >
      <Background gap={20} />
      <Arrowheads />
      <Panel position="bottom-center" className="combo-hint muted">
        Click a route to play it. Drag a skill’s name onto another to link them.
      </Panel>
      <Framing placement={placement} character={graph.character} open={open} />
    </ReactFlow>
  );
}
