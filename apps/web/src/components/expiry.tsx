import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import { ClockAlert } from "lucide-react";
import { Tag } from "./tag.tsx";
import { Dated, Time } from "./time.tsx";

const LIFETIMES = [
  { value: "1d", label: "In a day" },
  { value: "7d", label: "In 7 days" },
  { value: "30d", label: "In 30 days" },
  { value: "90d", label: "In 90 days" },
  { value: "365d", label: "In a year" },
  { value: "", label: "Never" },
];

/** Its value is a duration, or empty for never. */
export const LifetimeSelect = (select: NativeSelectProps) => (
  <NativeSelect label="Expires" data={LIFETIMES} {...select} />
);

export function Expiry({ at }: { at: string | null }) {
  if (!at || Date.parse(at) > Date.now()) return <Dated verb="Expires" at={at} never="Never expires" />;
  return (
    <Tag plain tone="warning" icon={ClockAlert}>
      Expired <Time at={at} />
    </Tag>
  );
}
