import { z } from "zod";

export const installationSchema = z
  .object({
    standbySince: z.iso
      .datetime()
      .nullable()
      .describe("Set in a restored copy, which applies nothing and leaves snapshots alone until it takes over."),
  })
  .meta({ id: "Installation" });
