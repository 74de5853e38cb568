import type { Samples } from "@headgate/shared/contract";
import { useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useEffect, useRef, useState } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import styles from "./charts.module.css";

export interface Measure {
  key: "bytes" | "messages" | "intake" | "backlog";
  title: string;
  format(value: number): string;
  /** Its ticks are powers of two. */
  isBinary?: true;
  /** Each value holds for the time before it. */
  isRate?: true;
}

const HEIGHT = 190;
const POWERS_OF_TWO = Array.from({ length: 50 }, (_, power) => 2 ** power);
const WHOLE = Array.from({ length: 16 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
/** A limit that is further off would press the line flat. */
const LIMIT_IN_VIEW = 4;

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const clock = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const date = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const seconds = (time: string) => Date.parse(time) / 1000;

/** A canvas knows nothing of the theme's variables. */
function colourOf(element: HTMLElement, name: string): string {
  element.style.color = `var(--hg-${name})`;
  return getComputedStyle(element).color;
}

export function TimeChart({ samples, measure, limit }: { samples: Samples; measure: Measure; limit?: number }) {
  const { ref, width } = useElementSize();
  const area = useRef<HTMLDivElement>(null);
  const scheme = useComputedColorScheme();
  const [pointed, setPointed] = useState<number | null>();
  const { key, title, format } = measure;

  // It is drawn again for another scheme, whose colours it then reads.
  useEffect(() => {
    if (!area.current || width === 0) return;
    const plot = draw(area.current, width, { samples, measure, limit }, setPointed);
    return () => plot.destroy();
  }, [samples, measure, limit, width, scheme]);

  const point = samples.points.at(pointed ?? -1);
  const values = samples.points.flatMap((each) => each[key] ?? []);
  const range =
    values.length > 0 ? `from ${format(Math.min(...values))} to ${format(Math.max(...values))}` : "not known yet";
  return (
    <figure ref={ref} className={styles.figure}>
      <figcaption>
        <b>{title}</b>
        <span>
          {point?.[key] === undefined ? "–" : format(point[key])}
          {limit !== undefined && <span className="muted"> of {format(limit)}</span>}
        </span>
        <span className="muted">{point && moment.format(new Date(point.at))}</span>
      </figcaption>
      <div ref={area} role="img" aria-label={`${title}, ${range}`} style={{ height: HEIGHT }} />
    </figure>
  );
}

function draw(
  element: HTMLElement,
  width: number,
  { samples: { points, runs, since, until }, measure, limit }: Parameters<typeof TimeChart>[0],
  onPoint: (index: number | null | undefined) => void,
): uPlot {
  const [line, area, grid, text, mark, danger] = ["info", "info-bg", "border", "muted", "accent", "danger"].map(
    (name) => colourOf(element, name),
  );
  const values = points.map((point) => point[measure.key] ?? null);
  const most = Math.max(0, ...values.map(Number));
  const top = limit !== undefined && limit <= most * LIMIT_IN_VIEW ? Math.max(limit, most) : most;
  const axis = {
    stroke: text,
    grid: { stroke: grid, width: 1 },
    ticks: { show: false },
    font: `11px ${getComputedStyle(element).fontFamily}`,
  };

  function drawMarks(plot: uPlot): void {
    const { ctx, bbox } = plot;
    const dash = (colour = "", from: [number, number], to: [number, number]) => {
      ctx.save();
      Object.assign(ctx, { strokeStyle: colour, lineWidth: uPlot.pxRatio });
      ctx.setLineDash([4 * uPlot.pxRatio, 3 * uPlot.pxRatio]);
      ctx.beginPath();
      ctx.moveTo(...from);
      ctx.lineTo(...to);
      ctx.stroke();
      ctx.restore();
    };
    for (const { createdAt } of runs) {
      const x = plot.valToPos(seconds(createdAt), "x", true);
      dash(mark, [x, bbox.top], [x, bbox.top + bbox.height]);
    }
    if (limit === undefined || limit > top) return;
    const y = plot.valToPos(limit, "y", true);
    dash(danger, [bbox.left, y], [bbox.left + bbox.width, y]);
  }

  const options: uPlot.Options = {
    width,
    height: HEIGHT,
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, sync: { key: "resource" } },
    scales: { x: { range: [seconds(since), seconds(until)] }, y: { range: [0, top * 1.08 || 1] } },
    axes: [
      {
        ...axis,
        size: 26,
        space: 70,
        values: (_, ticks, __, ___, step) => ticks.map((tick) => (step < 86_400 ? clock : date).format(tick * 1000)),
      },
      {
        ...axis,
        size: 62,
        ...(!measure.isRate && { incrs: measure.isBinary ? POWERS_OF_TWO : WHOLE }),
        values: (_, ticks) => ticks.map((tick) => measure.format(tick)),
      },
    ],
    series: [
      {},
      {
        stroke: line,
        fill: area,
        width: 1.5,
        // The present has a dot, so that a resource with next to no history shows something.
        points: { show: false, filter: [points.length - 1], fill: line },
        ...(measure.isRate && { paths: uPlot.paths.stepped?.({ align: -1 }) }),
      },
    ],
    hooks: { draw: [drawMarks], setCursor: [({ cursor }) => onPoint(cursor.idx)] },
  };
  return new uPlot(options, [points.map(({ at }) => seconds(at)), values], element);
}
