import type { Action, Change, Resource } from "@headgate/shared/contract";
import type { Kind } from "@headgate/shared/kinds";
import { parseAddress } from "@headgate/shared/kinds";
import { isObject, type Json } from "@headgate/shared/values";

export interface GraphNode {
  address: string;
  kind: Kind;
  action: Action | null;
  /** Absent for what only a draft defines, and for an origin that is not this tenant's. */
  resource?: Resource;
}

export interface GraphEdge {
  from: string;
  to: string;
  as: "source" | "mirror" | "consumer" | "share";
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

const NO_FLOW: Kind[] = ["source", "kv-entry", "account", "user"];

/** How messages flow. With a plan's `changes`, those decide the actions; else what a plan would do now. */
export function buildGraph(resources: readonly Resource[], changes?: readonly Change[]): Graph {
  // A bucket stands for its backing stream, and a source is an edge.
  const buckets = new Map(
    [...resources, ...(changes ?? [])]
      .filter(({ address }) => address.startsWith("stream/"))
      .map(({ address, parent }) => [address, parent]),
  );
  const shownAs = (address: string) => buckets.get(address) ?? address;
  const sharedAs = (name: string) =>
    resources.find(({ kind, serverName }) => kind === "stream" && serverName === name)?.address ?? `stream/${name}`;
  const feeds = [...new Set([...resources, ...(changes ?? [])].map(({ address }) => address))].filter((address) =>
    address.startsWith("feed/"),
  );
  /** Another tenant's stream comes in through its feed. */
  function outside(stream: string): string {
    const [feed, ...others] = feeds.filter((address) => address.startsWith(`${stream.replace("stream/", "feed/")}@`));
    return feed && others.length === 0 ? feed : `${stream} (elsewhere)`;
  }
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();

  function node(given: string): GraphNode {
    const address = shownAs(given);
    const found = nodes.get(address) ?? { address, kind: parseAddress(address)?.kind ?? "stream", action: null };
    nodes.set(address, found);
    return found;
  }

  function link(from: string, to: string, as: GraphEdge["as"]) {
    const edge = { from: node(from).address, to: node(to).address, as };
    edges.set(`${edge.from} ${edge.to}`, edge);
  }

  function add(address: string, action: Action | null, resource?: Resource) {
    const parts = parseAddress(address);
    if (parts && NO_FLOW.includes(parts.kind)) return;
    const added = node(address);
    if (added.address === address)
      Object.assign(added, { action: action ?? added.action, resource: resource ?? added.resource });
    else added.action ??= action;
    if (parts?.kind === "consumer") link(`stream/${parts.stream}`, address, "consumer");
    if (parts?.kind === "share") link(sharedAs(parts.name), address, "share");
  }

  for (const resource of resources) {
    add(resource.address, changes ? null : resource.action, resource);
    if (resource.kind === "source") continue;
    for (const { as, from, external } of resource.copies) link(external ? outside(from) : from, resource.address, as);
  }
  for (const { address, action, fields } of changes ?? []) {
    add(address, action);
    for (const { path, after } of address.startsWith("stream/") ? fields : []) {
      if (path !== "sources" && path !== "mirror") continue;
      for (const from of originsIn(after, outside)) link(from, address, path === "mirror" ? "mirror" : "source");
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

function originsIn(value: Json, outside: (stream: string) => string): string[] {
  const origins = Array.isArray(value) ? value : [value];
  return origins
    .filter(isObject)
    .map(({ name, external }) => (external ? outside(`stream/${name}`) : `stream/${name}`));
}

/**
 * The nodes that pass `test`, with all that feeds them and all that depends on them. Of these it keeps the nearest
 * `most`, and `total` counts them all.
 */
export function narrow({ nodes, edges }: Graph, test: (node: GraphNode) => boolean, most: number) {
  const chosen = nodes.filter(test).map(({ address }) => address);
  const reach = (near: "from" | "to", far: "from" | "to") => {
    const next = new Map(nodes.map(({ address }): [string, GraphEdge[]] => [address, []]));
    for (const edge of edges) next.get(edge[near])?.push(edge);
    const reached = new Set(chosen);
    for (const address of reached) for (const edge of next.get(address) ?? []) reached.add(edge[far]);
    return reached;
  };
  const all = new Set([...reach("from", "to"), ...reach("to", "from")]);
  // When not all fit, what is linked says more than what stands alone.
  const isChosen = new Set(chosen);
  const linked = edges.filter(({ from, to }) => isChosen.has(from) || isChosen.has(to));
  const kept = new Set([...new Set([...linked.flatMap(({ from, to }) => [from, to]), ...all])].slice(0, most));
  return {
    nodes: nodes.filter(({ address }) => kept.has(address)),
    edges: edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
    total: all.size,
  };
}
