import { onMessages } from "../../fields/index.ts";
import type { KindSchema } from "../schema.ts";
import { originFields } from "../stream/fields.ts";
import { originFault } from "../stream/schema.ts";

export const sourceSchema: KindSchema = {
  table: {
    ...originFields,
    name: {
      type: "string",
      format: "name",
      effects: onMessages("origins"),
      help: "The origin's name on the server, if it differs from the name in the address.",
    },
  },
  constraints: [
    {
      reads: ["filter_subject", "subject_transforms", "opt_start_seq", "opt_start_time", "consumer"],
      fault: originFault,
    },
  ],
  keys: [],
  parent: { key: "stream", kind: "stream" },
  holdsMessages: false,
};
