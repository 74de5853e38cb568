import { z } from "zod";

export const issueSchema = z.object({
  pointer: z.string().describe("A JSON pointer to the value at fault."),
  detail: z.string(),
  line: z.int().optional().describe("For YAML, counted from 1."),
  document: z.string().optional().describe("Such as manifest/orders, where a request holds several."),
});
export type Issue = z.infer<typeof issueSchema>;

export const problemSchema = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe("A stable name to branch on."),
    detail: z.string(),
    errors: z.array(issueSchema).optional(),
  })
  .meta({ id: "Problem", description: "An RFC 9457 problem." });
export type Problem = z.infer<typeof problemSchema>;
