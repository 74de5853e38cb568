import { forecastText, type ResourceDetail, type Samples } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { Stack } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { ChartLine, TrendingUp } from "lucide-react";
import { StatusBadge } from "../../components/badges.tsx";
import { Choices } from "../../components/filters.tsx";
import { Panel } from "../../components/page.tsx";
import { Callout, EmptyState, Hint, Loaded } from "../../components/states.tsx";
import { Time } from "../../components/time.tsx";
import { api, unwrap } from "../../lib/api.ts";
import { shortId } from "../../lib/ids.ts";
import styles from "./charts.module.css";
import { useResourcePath } from "./path.ts";
import { type Measure, TimeChart } from "./time-chart.tsx";

const RANGES = [
  { value: "hour", label: "Hour" },
  { value: undefined, label: "Day" },
  { value: "month", label: "Month" },
];

const rounded = (value: number) => formatCount(value >= 100 ? Math.round(value) : Number(value.toPrecision(2)));

const SIZE: Measure = {
  key: "bytes",
  title: "Size",
  format: (bytes) => approximateSize(Math.round(bytes)),
  isBinary: true,
};
const MESSAGES: Measure = { key: "messages", title: "Messages", format: formatCount };
const INTAKE: Measure = { key: "intake", title: "Intake", format: (rate) => `${rounded(rate)}/s`, isRate: true };
const BACKLOG: Measure = { key: "backlog", title: "Backlog", format: formatCount };

/** It brings the chart library along, so it is loaded only when it is shown. */
export default function Charts({ resource: { live } }: { resource: ResourceDetail }) {
  const { kind, ...path } = useResourcePath();
  const { show } = useSearch({ strict: false });
  const range = show === "hour" || show === "month" ? show : "day";
  const samples = useQuery({
    queryKey: ["tenants", path.slug, "resource", kind, path.name, "samples", range],
    queryFn: () =>
      unwrap(
        api.GET("/tenants/{slug}/resources/{kind}/{name}/samples", {
          params: { path: { ...path, kind: kind as "stream" }, query: { range } },
        }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: 11_000,
  });
  const measures: [Measure, number?][] =
    kind === "consumer" ? [[BACKLOG]] : [[SIZE, live?.maxBytes], [MESSAGES, live?.maxMessages], [INTAKE]];
  return (
    <Stack gap="sm">
      <Choices label="Range" choices={RANGES} />
      <Loaded query={samples}>
        {(data) =>
          data.points.length === 0 ? (
            <EmptyState icon={ChartLine} title="No samples in this time" />
          ) : (
            <>
              <Outlook {...data} />
              <div className={styles.charts}>
                {measures.map(([measure, limit]) => (
                  <Panel key={measure.key} padded>
                    <TimeChart samples={data} measure={measure} limit={limit} />
                  </Panel>
                ))}
              </div>
              <Runs {...data} />
            </>
          )
        }
      </Loaded>
    </Stack>
  );
}

function Outlook({ forecast }: Samples) {
  if (!forecast) return null;
  const [before, when, after] = forecastText(forecast, <Time at={forecast.at} />);
  return (
    <Callout tone={forecast.refuses ? "warning" : "info"} icon={TrendingUp}>
      {before}
      <b>{when}</b>
      {after}
    </Callout>
  );
}

function Runs({ runs }: Samples) {
  if (runs.length === 0) return <Hint>No run has touched it in this time.</Hint>;
  return (
    <div>
      <Hint>The dashed upright lines are these runs:</Hint>
      <ul className={styles.runs}>
        {runs.toReversed().map(({ id, status, ref, createdAt }) => (
          <li key={id}>
            <Link to="/runs/$id" params={{ id }} className="quiet">
              Run <code>{shortId(id)}</code>
            </Link>
            <StatusBadge status={status} plain />
            <Time at={createdAt} className="muted" />
            <span className="muted truncate">{ref}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
