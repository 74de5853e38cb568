import { KINDS, type Survey, type Surveyed } from "@headgate/shared";
import { z } from "zod";
import { tenantParams } from "../../documents/tenants/index.ts";
import { notFound, Problem } from "../../http/index.ts";

export const RESOURCE_URL = "/tenants/:slug/resources/:kind/:name";
export const resourceParams = tenantParams.extend({
  kind: z.enum(KINDS),
  name: z.string().min(1).max(600).describe("The address after its slash."),
});

export function findIn({ resources, unread }: Survey, slug: string, address: string): Surveyed {
  const found = resources.find(({ resource }) => resource.address === address);
  if (found) return found;
  if (unread[0]) throw new Problem(502, unread[0].code, `Cannot tell whether ${address} exists. ${unread[0].detail}`);
  throw notFound(`${slug} has no ${address}.`);
}
