// Nobody writes these two. A stream's `shareWith` stands for a share, and an origin's `tenant` for a feed.
import { HARMLESS } from "../../fields/index.ts";
import type { KindSchema } from "../schema.ts";

const derived = { constraints: [], keys: [], holdsMessages: false, inClaims: "part", isDerived: true } as const;

/** The exports that let other tenants read one stream. It has the stream's name on the server. */
export const shareSchema: KindSchema = {
  ...derived,
  table: {
    shareWith: {
      type: "list",
      item: { type: "string" },
      group: "General",
      effects: HARMLESS,
      help: "The tenants that may copy the stream.",
    },
  },
  appliedBy: "admin",
};

/** The imports that bring one stream of another tenant in. Its name is `STREAM@TENANT`. */
export const feedSchema: KindSchema = { ...derived, table: {} };
