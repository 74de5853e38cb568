import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findNatsServer, type NatsServer, type ServerConfig, startNatsServer } from "@headgate/nats-server";
import { API_PREFIX } from "../../http/index.ts";
import { StartupError } from "../../platform/index.ts";
import type { Services } from "../../state/index.ts";
import { type Call, fill, saveOperator } from "./fill.ts";
import { configOf, hasOperator, loadOperator } from "./operator.ts";
import { PASSWORD_CONFIG, saveProfiles } from "./passwords.ts";

export interface Sample {
  notes: string[];
  stop(): Promise<unknown>;
}

/** Runs a local NATS server in operator mode, and fills it and Headgate, once. */
export async function startSample(services: Services, url: string, adminToken: string): Promise<Sample> {
  const { dataDir } = services.platform.config;
  const [marker, folder, credsFolder] = [join(dataDir, "sample-port"), join(dataDir, "nats"), join(dataDir, "creds")];
  const lastPort = existsSync(marker) ? Number(await readFile(marker, "utf8")) : undefined;
  const isFirst = lastPort === undefined;
  const operator = isFirst || hasOperator(dataDir) ? await loadOperator(dataDir) : undefined;
  const nats = await startServer(folder, operator ? configOf(operator, folder, isFirst) : PASSWORD_CONFIG, lastPort);
  const call = caller(url, adminToken, isFirst);
  const stage = operator && { call, server: nats.url, operator, credsFolder };

  try {
    if (stage && isFirst) await fill(stage);
    else if (lastPort !== nats.port) await (stage ? saveOperator(stage) : saveProfiles(call, nats.url));
    await writeFile(marker, String(nats.port));
  } catch (error) {
    await nats.stop();
    throw error;
  }
  const notes = operator
    ? [
        `Sample NATS:  ${nats.url}`,
        `Sample login: ${join(credsFolder, "acme.creds")} (the other accounts' are beside it)`,
      ]
    : [
        `Sample NATS:  ${nats.url} (each tenant's slug is its user and password)`,
        "For a sample with accounts and credentials, stop this one and delete its data folder.",
      ];
  return { notes, stop: () => nats.stop() };
}

/** After the first start a call may fail, since the user may have deleted what it is about. */
function caller(url: string, adminToken: string, mustSucceed: boolean): Call {
  return async (method, path, body = {}) => {
    const isYaml = typeof body === "string";
    const headers = {
      authorization: `Bearer ${adminToken}`,
      "content-type": `application/${isYaml ? "yaml" : "json"}`,
    };
    const response = await fetch(url + API_PREFIX + path, {
      method,
      headers,
      body: isYaml ? body : JSON.stringify(body),
    });
    const answer = await response.text();
    if (!response.ok && mustSucceed) throw new StartupError(`Could not set up the sample at ${path}: ${answer}`);
    return answer;
  };
}

async function startServer(folder: string, config: ServerConfig, port: number | undefined): Promise<NatsServer> {
  const binary = await findNatsServer({ onDownload: () => console.log("Fetching nats-server for the sample…") }).catch(
    (error) => {
      throw new StartupError(error.message);
    },
  );
  const options = { binary, folder, config };
  // The same port keeps stored plans fresh, but something else may have it by now.
  return startNatsServer({ ...options, port }).catch(() => startNatsServer(options));
}
