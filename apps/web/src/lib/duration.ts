import { formatDuration, SECOND } from "@headgate/shared/values";

export function formatMilliseconds(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)}ms` : formatDuration(Math.round(ms / 1000) * SECOND);
}
