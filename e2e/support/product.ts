import { join, resolve } from "node:path";
import { temporaryFolder } from "@headgate/tests/support/headgate";
import { bundle } from "../../scripts/bundle.ts";

/** The path of a `headgate.js` with its console: the one in the folder HEADGATE_E2E_BUILD, else a new, private build. */
export async function builtProduct(): Promise<string> {
  if (!process.env.HEADGATE_E2E_BUILD) {
    const folder = temporaryFolder();
    await bundle(folder, { console: true });
    process.env.HEADGATE_E2E_BUILD = folder;
  }
  return join(resolve(process.env.HEADGATE_E2E_BUILD), "headgate.js");
}
