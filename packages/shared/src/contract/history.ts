import { z } from "zod";

export const documentRevisionSchema = z
  .object({
    id: z.string().describe("Also that of its entry in the audit log."),
    action: z.enum(["create", "update", "delete"]),
    at: z.iso.datetime(),
    author: z.string(),
    ref: z.string().nullable().describe("Of the plan that saved it, such as a commit."),
    text: z.string().describe("The document as YAML, with no secret. Empty once it was deleted."),
    previous: z.string().describe("Its text before that."),
  })
  .meta({ id: "DocumentRevision" });
export type DocumentRevision = z.infer<typeof documentRevisionSchema>;
