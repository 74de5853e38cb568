import { type JsonObject, layerOf } from "@headgate/shared";
import { withBody } from "../../documents/manifests/index.ts";
import { invalidAt } from "../../http/index.ts";
import { type Purpose, prepare, rulesOf } from "../../plans/index.ts";
import type { Services, TenantState } from "../../state/index.ts";

/** The same purpose, with `onReplace: migrate` drafted into one resource's definition. */
export async function withMigration(
  services: Services,
  state: TenantState,
  purpose: Purpose,
  address: string,
): Promise<Purpose> {
  const { documents, input } = await prepare(services, state, purpose);
  const site = input.resolved.desired.get(address)?.site;
  if (!site || layerOf(site.document) === "blueprint") {
    const detail = site
      ? `${address} is defined in ${site.document}, which other tenants share. Set onReplace: migrate there.`
      : `No document of this plan defines ${address}.`;
    throw invalidAt("/address", detail);
  }
  const name = site.document.slice("manifest/".length);
  const source = documents.manifests.get(name);
  const index = Number(site.pointer.split("/")[2]);
  const resources = source?.body.resources?.map((each, at) =>
    at === index ? { ...each, onReplace: "migrate" } : each,
  );
  const { yaml, body } = await withBody(source, { ...source?.body, resources });
  const { draft } = rulesOf(purpose);
  const manifests = { ...draft?.manifests, [name]: yaml ?? (body as JsonObject) };
  return { ...purpose, draft: { ...draft, manifests } } as Purpose;
}
