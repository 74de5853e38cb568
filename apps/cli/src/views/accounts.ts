import type { AccountUse } from "@headgate/shared/contract";
import { quotasOf } from "@headgate/shared/kinds";
import type { Style } from "../output/style.ts";
import { facts } from "../output/table.ts";

export function accountsView({ items }: { items: AccountUse[] }, style: Style): string[] {
  if (items.length === 0) return ["Headgate manages no account for this tenant."];
  return items.flatMap((account, index) => {
    const { address, operator, key, error } = account;
    const quotas = quotasOf(account).map(({ label, text, used, limit }) => [
      label.charAt(0).toLowerCase() + label.slice(1),
      used > 0 && used >= (limit ?? Infinity) ? style.red(text) : text,
    ]);
    return [
      ...(index > 0 ? [""] : []),
      style.bold(address),
      ...facts({ operator, key, ...Object.fromEntries(quotas) }, style),
      ...(error ? [style.yellow(error)] : []),
    ];
  });
}
