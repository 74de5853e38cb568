import type { Analysis } from "../../../plan/index.ts";

/** A seal cannot be undone, so no plan shows it as a change, though the stream now refuses every publish. */
export function checkSealed({ items, findings }: Analysis): void {
  for (const item of items) {
    const { action, address, definition, found, record } = item;
    const isWanted = definition.named.sealed || definition.ignore.includes("sealed");
    if (!found?.config.sealed || !record || record.readBack.sealed || isWanted || action === "delete") continue;
    const detail = `${address} has been sealed outside Headgate, and takes no more messages. Set sealed: true to agree, or sealed: false to have it replaced.`;
    findings.warn(item, "sealed-outside", detail);
  }
}
