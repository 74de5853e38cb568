import { formatCount } from "@headgate/shared/values";
import { VisuallyHidden } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";
import { type CSSProperties, useMemo } from "react";
import { KIND_LOOKS, nameOf } from "../../components/address.tsx";
import { ACTION_LOOKS, ActionBadge } from "../../components/badges.tsx";
import { resourceRoute } from "../../components/links.tsx";
import { ProtectionLock } from "../../components/protection-lock.tsx";
import styles from "./canvas.module.css";
import { layOut, NODE_SIZE } from "./layout.ts";
import type { Graph, GraphNode } from "./model.ts";

/** A wide graph shrinks to fit, down to here; past that it scrolls. */
const SMALLEST_ZOOM = 0.8;

export function Flows({ slug, graph }: { slug: string; graph: Graph }) {
  const { width, height, nodes, edges } = useMemo(() => layOut(graph), [graph]);
  const frame = useElementSize();
  const zoom = Math.max(SMALLEST_ZOOM, Math.min(1, (frame.width || width) / (width + 1)));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={frame.ref} aria-label="Message flow" tabIndex={0} className={styles.frame}>
      <div className={styles.canvas} style={{ width, height, zoom }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker id="arrow" viewBox="0 0 8 8" refX="1" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {edges.map(({ from, to, as, path }) => (
            <path key={`${from} ${to}`} d={path} className={styles.edge} data-as={as} markerEnd="url(#arrow)" />
          ))}
          {edges.map(
            ({ from, to, as, label }) =>
              as !== "consumer" && (
                <text key={`${from} ${to}`} {...label}>
                  {as}
                </text>
              ),
          )}
        </svg>
        {nodes.map((node) => (
          <Node
            key={node.address}
            slug={slug}
            node={node}
            style={{ position: "absolute", left: node.x, top: node.y, ...NODE_SIZE }}
            origins={edges
              .filter(({ to }) => to === node.address)
              .map(({ from, as }) => (as === "source" ? `sources ${from}` : `${as} of ${from}`))}
          />
        ))}
      </div>
    </section>
  );
}

export function NodeGrid({ slug, nodes }: { slug: string; nodes: GraphNode[] }) {
  return (
    <div className={styles.grid}>
      {nodes.map((node) => (
        <Node key={node.address} slug={slug} node={node} />
      ))}
    </div>
  );
}

function describe({ resource, action }: GraphNode): string {
  if (!resource) return action ? "new" : "not in this tenant";
  const { messages, backlog } = resource.live ?? {};
  if (resource.state === "unmanaged" || resource.state === "unknown") return resource.state;
  if (resource.kind === "share") return "to other tenants";
  if (resource.kind === "feed") return "from another tenant";
  if (messages !== undefined) return formatCount(messages, "message");
  return backlog === undefined ? (resource.mishap ?? "new") : `${formatCount(backlog)} behind`;
}

type NodeProps = { slug: string; node: GraphNode; style?: CSSProperties; origins?: string[] };

function Node({ slug, node, style, origins = [] }: NodeProps) {
  const { address, kind, action, resource } = node;
  const Icon = KIND_LOOKS[kind].icon;
  const look = {
    className: styles.node,
    style,
    title: address,
    "data-tone": action ? ACTION_LOOKS[action].tone : undefined,
    "data-foreign": (resource ? resource.state === "unmanaged" : !action) || undefined,
  };
  const content = (
    <>
      <span>
        <Icon size={15} className="muted" />
        <code className="truncate">
          {kind === "consumer" ? address.slice(address.indexOf(".") + 1) : nameOf(address)}
        </code>
        {resource?.protected && <ProtectionLock by={resource.protectedBy} rule={resource.protectRule} />}
      </span>
      <span>
        <small className="truncate">
          {!action && `${kind} · `}
          {describe(node)}
        </small>
        {action && <ActionBadge action={action} />}
      </span>
      <VisuallyHidden>{origins.join(", ")}</VisuallyHidden>
    </>
  );
  return resource ? (
    <Link {...resourceRoute(slug, address)} {...look}>
      {content}
    </Link>
  ) : (
    <div {...look}>{content}</div>
  );
}
