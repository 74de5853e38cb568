import { useInterval } from "@mantine/hooks";
import { useState } from "react";

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;
const relative = new Intl.RelativeTimeFormat("en");
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

/** "5 minutes ago", with the exact time on hover. */
export function Time({ at, className }: { at: string; className?: string }) {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 20_000, { autoInvoke: true });
  const date = new Date(at);
  const seconds = (date.getTime() - now) / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? [];
  const near = date.getTime() - Date.now() > 5000 ? "in under a minute" : "just now";
  return (
    <time className={className} dateTime={at} title={absolute.format(date)}>
      {unit && size ? relative.format(Math.round(seconds / size), unit) : near}
    </time>
  );
}

/** "Used 5 minutes ago" or, without a time, `never`. */
export function Dated({ verb, at, never }: { verb: string; at: string | null; never?: string }) {
  if (!at) return <span className="muted">{never}</span>;
  return (
    <span className="muted">
      {verb} <Time at={at} />
    </span>
  );
}
