import { pipeline } from "node:stream/promises";
import { daysOfMonth, type UsageDay } from "@headgate/shared/contract";
import { approximateSize, formatCount } from "@headgate/shared/values";
import { type Command, InvalidArgumentError, Option } from "commander";
import { usage } from "../failure.ts";
import { globals } from "../globals.ts";
import { api } from "../http/client.ts";
import { listed } from "../http/lists.ts";
import { showTable } from "../output/table.ts";
import { subcommand } from "./options.ts";

function monthArgument(text: string) {
  if (!/^2\d{3}-(0[1-9]|1[0-2])$/.test(text)) throw new InvalidArgumentError("Give a month, such as 2030-01.");
  return daysOfMonth(text);
}

export function usageCommand(fleet: Command): void {
  subcommand(fleet, "usage", "List what each tenant stored and took in, by day", [
    "headgate fleet usage --month 2030-01 --format csv > january.csv",
  ])
    .addOption(
      new Option("--month <month>", "such as 2030-01; this one by default")
        .argParser(monthArgument)
        .conflicts(["since", "until"]),
    )
    .option("--since <date>", "the first day, in UTC")
    .option("--until <date>", "the first day that is left out")
    .option("-t, --tenant <slug>", "only this tenant")
    .addOption(new Option("--format <format>", "in place of a table").choices(["csv"]))
    .action(async ({ month, format, ...given }) => {
      const filter = { ...given, ...month };
      if (format && globals.json) throw usage("Give --format csv or --json, not both.");
      if (format) {
        const { response } = await api().GET("/fleet/usage", {
          params: { query: { ...filter, format } },
          parseAs: "stream",
        });
        if (response.body) await pipeline(response.body, process.stdout, { end: false });
        return;
      }
      const page = (query: object) => api().GET("/fleet/usage", { params: { query: { ...filter, ...query } } });
      showTable(await listed<UsageDay>(page as never), "usage in this time", {
        day: (row) => row.day,
        tenant: ({ tenant, deleted }) => (deleted ? `${tenant} (deleted)` : tenant),
        mean: (row) => approximateSize(row.meanBytes),
        peak: (row) => approximateSize(row.peakBytes),
        messages: (row) => formatCount(row.messages),
        streams: (row) => row.streams,
        consumers: (row) => row.consumers,
      });
    });
}
