import dagre from "@dagrejs/dagre";
import type { Graph, GraphEdge, GraphNode } from "./model.ts";

export const NODE_SIZE = { width: 244, height: 62 };

interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** By their top left corners, in reading order. */
  nodes: (GraphNode & Point)[];
  /** With an SVG path, and the place for a label. */
  edges: (GraphEdge & { path: string; label: Point })[];
}

/** Origins on the left, consumers on the right. */
export function layOut({ nodes, edges }: Graph): Layout {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 18, ranksep: 110, marginx: 24, marginy: 24 });
  for (const { address } of nodes) graph.setNode(address, { ...NODE_SIZE });
  for (const { from, to } of edges) graph.setEdge(from, to, {});
  dagre.layout(graph);

  const corner = (address: string): Point => {
    const { x, y } = graph.node(address);
    return { x: x - NODE_SIZE.width / 2, y: y - NODE_SIZE.height / 2 };
  };
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    nodes: nodes.map((node) => ({ ...node, ...corner(node.address) })).sort((a, b) => a.x - b.x || a.y - b.y),
    edges: edges.map((edge) => {
      const [from, to] = [corner(edge.from), corner(edge.to)];
      // Dagre's middle points lead a long edge around the nodes between its ends.
      const between: Point[] = graph.edge(edge.from, edge.to).points.slice(2, -2);
      const start = { x: from.x + NODE_SIZE.width, y: from.y + NODE_SIZE.height / 2 };
      const end = { x: to.x - 7, y: to.y + NODE_SIZE.height / 2 };
      const past = between
        .filter((_, index) => index % 2 === 0)
        .flatMap(({ x, y }) => [-1, 1].map((side) => ({ x: x + (side * NODE_SIZE.width) / 2, y })));
      const next = past[0] ?? end;
      return {
        ...edge,
        path: curve(start, [...past, end]),
        label: { x: (start.x + next.x) / 2, y: (start.y + next.y) / 2 },
      };
    }),
  };
}

function curve(start: Point, through: Point[]): string {
  const segments = through.map(({ x, y }, index) => {
    const last = through[index - 1] ?? start;
    const middle = (last.x + x) / 2;
    return `C${middle},${last.y} ${middle},${y} ${x},${y}`;
  });
  return `M${start.x},${start.y} ${segments.join(" ")}`;
}
