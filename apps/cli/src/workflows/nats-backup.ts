// The folder that `nats stream backup` writes and `nats stream restore` reads.

import { createWriteStream, existsSync, openAsBlob } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ApiError, dataOf } from "@headgate/client";
import type { Snapshot } from "@headgate/shared/contract";
import { stringifyJson } from "@headgate/shared/values";
import { invalid, usage } from "../failure.ts";
import { api } from "../http/client.ts";
import { readText } from "../input/files.ts";

const DESCRIPTION = "backup.json";
/** Newer releases of the tool call a 2.15 server's archive by the second name. Every release reads the first. */
const ARCHIVES = ["stream.tar.s2", "stream.arc.s2"] as const;
/** It holds the messages, not encrypted. */
const PRIVATE = { mode: 0o600 };

export async function download(id: string, folder: string): Promise<void> {
  const taken = [DESCRIPTION, ...ARCHIVES].find((name) => existsSync(join(folder, name)));
  if (taken) throw usage(`${join(folder, taken)} exists already. Name another folder.`);
  const params = { path: { id } };
  const description = await dataOf(api().GET("/snapshots/{id}/backup.json", { params }));
  const archive = await dataOf(api().GET("/snapshots/{id}/archive", { params, parseAs: "stream" }));
  const draft = join(folder, `${ARCHIVES[0]}.partial`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await pipeline(archive as never, createWriteStream(draft, PRIVATE));
    await rename(draft, join(folder, ARCHIVES[0]));
    await writeFile(join(folder, DESCRIPTION), `${stringifyJson(description, 2)}\n`, PRIVATE);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const { syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? usage(`Cannot write to ${folder} (${message}).`) : error;
  }
}

export async function upload(slug: string, folder: string): Promise<Snapshot> {
  const [archive, second] = ARCHIVES.map((name) => join(folder, name)).filter((path) => existsSync(path));
  if (!archive) throw usage(`${folder} has no ${ARCHIVES.join(" or ")}. Name a folder that nats stream backup wrote.`);
  if (second) throw usage(`${folder} has both ${ARCHIVES.join(" and ")}. Remove the one that is not ${DESCRIPTION}'s.`);
  const file = join(folder, DESCRIPTION);
  const begin = api().POST("/tenants/{slug}/snapshots/uploads", {
    params: { path: { slug } },
    body: (await readText(file)) as never,
  });
  const { id } = await inFile(file, dataOf(begin));
  const bytes = await openAsBlob(archive);
  const finish = api().PUT("/snapshots/{id}/archive", {
    params: { path: { id } },
    body: bytes as never,
    bodySerializer: () => bytes,
    headers: { "content-type": "application/octet-stream" },
    // Ready to follow a redirect, fetch would keep the whole file in memory.
    redirect: "error",
  });
  return inFile(archive, dataOf(finish));
}

/** Says which file a refusal is about. */
function inFile<T>(file: string, call: Promise<T>): Promise<T> {
  return call.catch((error) => {
    if (!(error instanceof ApiError) || !error.problem.errors) throw error;
    throw invalid(error.problem.errors.map((fault) => ({ ...fault, file })));
  });
}
