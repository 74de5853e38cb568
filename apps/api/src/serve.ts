import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import { adminTokenFile, loadAdminToken } from "./access/index.ts";
import { createApp } from "./app.ts";
import { createFeatures } from "./features/index.ts";
import { buildId, type Config, type Flags, openPlatform, readConfig, StartupError, VERSION } from "./platform/index.ts";

/** How long requests in flight get to end, once the jobs have. */
const REQUEST_GRACE_MS = 3000;

/** Runs API, console and workers until `stopSignal` settles. */
export async function serve(flags: Flags, stopSignal: Promise<unknown>): Promise<void> {
  const config = readConfig(flags);
  // Read now, before an upgrade can replace the file.
  buildId();
  const platform = await openPlatform(config);
  // Undone in this order: jobs, requests, features, database.
  const stops = [platform.close];
  try {
    const adminToken = await loadAdminToken(platform);
    const features = createFeatures(platform);
    stops.unshift(() => features.stop());
    const app = await createApp(platform, features, adminToken);
    stops.unshift(() => closeServer(app));
    await features.start();
    const url = await listen(app, config);
    const notes = await features.ready(url, adminToken);
    // A service's output ends up in logs.
    const showToken = (config.sample || process.stdout.isTTY) && (await platform.db.user.count()) === 0;
    console.log(banner(config, url, showToken ? adminToken : undefined, notes));
    await stopSignal;
  } finally {
    platform.beginStop();
    await platform.jobs.stop();
    for (const stop of stops) await stop().catch((err) => platform.log.error({ err }, "Could not stop cleanly"));
  }
}

async function listen(app: FastifyInstance, { host, port }: Config): Promise<string> {
  await app.ready();
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    throw new StartupError(
      error.code === "EADDRINUSE"
        ? `Port ${port} on ${host} is in use. Stop what listens there, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port} (${error.message}). Choose others with --host and --port.`,
    );
  });
  const name = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${(app.server.address() as AddressInfo).port}`;
}

async function closeServer(app: FastifyInstance): Promise<void> {
  const idle = setInterval(() => app.server.closeIdleConnections(), 50);
  const cutOff = setTimeout(() => app.server.closeAllConnections(), REQUEST_GRACE_MS);
  await app.close();
  clearInterval(idle);
  clearTimeout(cutOff);
}

function banner(config: Config, url: string, adminToken: string | undefined, notes: string[]): string {
  const base = config.publicUrl ?? url;
  const link = adminToken ? `${base}/sign-in#token=${encodeURIComponent(adminToken)}` : `${base}/sign-in`;
  return [
    "",
    `Headgate ${VERSION} is listening on ${url}`,
    "",
    `  Sign in:      ${link}`,
    `  Admin token:  ${config.adminToken ? "HEADGATE_ADMIN_TOKEN" : adminTokenFile(config.dataDir)}`,
    `  Data:         ${config.databaseUrl ? "PostgreSQL" : config.dataDir}`,
    ...notes.map((note) => `  ${note}`),
    "",
  ].join("\n");
}
