import { forecastText, type HealthFinding, type Remedy, type Samples } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { type Style, statusText } from "../output/style.ts";
import { type Columns, table } from "../output/table.ts";
import { shellWord, shortTime, wrap } from "../output/text.ts";

/** The command that mends a finding, or shows what would. */
const NEXT: Record<Remedy, (address: string) => string> = {
  purge: (address) => `purge ${address} --subject SUBJECT`,
  stuck: (address) => `messages get ${address}`,
  workers: (address) => `health trend ${address} --range hour`,
  resume: (address) => `consumers resume ${address}`,
  definition: (address) => `resources show ${address}`,
  account: (address) => `resources show ${address}`,
  connection: (address) =>
    /^connection\/[\w.-]+$/.test(address) ? `connections check ${address.split("/")[1]}` : "connections list",
  credentials: () => "credentials list",
  backups: () => "backups take",
  recover: () => "plan --recover",
};

export function findingsView(items: HealthFinding[], style: Style): string[] {
  return items.flatMap(({ tenant, address, code, severity, detail, since, remedy, silencedUntil }, index) => {
    const silenced = silencedUntil ? `, silenced until ${shortTime(silencedUntil)}` : "";
    return [
      ...(index > 0 ? [""] : []),
      `${statusText(severity, style)}  ${style.bold(tenant)}  ${address}  ${code}  ${style.dim(`since ${shortTime(since)}${silenced}`)}`,
      ...wrap(detail, style.width - 2).map((line) => `  ${line}`),
      `  ${style.cyan(`headgate ${NEXT[remedy](shellWord(address))} --tenant ${tenant}`)}`,
    ];
  });
}

const MOST_ROWS = 24;

export function trendView({ points, forecast }: Samples, style: Style): string[] {
  if (points.length === 0) return ["No samples in this time."];
  const every = Math.ceil(points.length / MOST_ROWS);
  const columns: Columns<Samples["points"][number]> =
    points[0]?.backlog === undefined
      ? {
          messages: ({ messages = 0 }) => formatCount(messages),
          size: ({ bytes = 0 }) => approximateSize(bytes),
          "intake/s": ({ intake }) => intake,
        }
      : { backlog: ({ backlog = 0 }) => formatCount(backlog) };
  const shown = points.filter((_, index) => (points.length - 1 - index) % every === 0);
  const rows = table(shown, { time: ({ at }) => `${at.slice(0, 19)}Z`, ...columns }, style);
  return forecast ? [...rows, "", forecastText(forecast, `on ${shortTime(forecast.at)}`).join("")] : rows;
}
