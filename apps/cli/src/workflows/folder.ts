import { join } from "node:path";
import { allItems, dataOf } from "@headgate/client";
import { type FolderPart, MAX_BODY_BYTES } from "@headgate/shared/contract";
import { checkFolder, pathOfDocument, plainText } from "@headgate/shared/folder";
import { compareText, formatCount, listSome } from "@headgate/shared/values";
import { asFailure, Failure, type Fault, invalid } from "../failure.ts";
import { api } from "../http/client.ts";
import { writeFiles } from "../input/files.ts";
import { type Folder, inFolder, readFolder } from "../input/folder.ts";
import type { BlockerLocator } from "../input/origins.ts";
import { done, show, warn } from "../output/print.ts";
import { shellWord } from "../output/text.ts";
import { newFleetPlan } from "./planning.ts";

/** JSON's escapes can double a text. */
const PART_BYTES = MAX_BODY_BYTES / 2.5;

const inOrder = (faults: Fault[]) =>
  faults.sort((a, b) => compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0));

function faultsIn(root: string, folder: Folder): Fault[] {
  const unread = Object.fromEntries(folder.unread.map((path) => [path, null]));
  return inOrder([
    ...folder.faults,
    ...checkFolder({ ...unread, ...folder.files }).map((issue) => inFolder(root, folder, issue)),
  ]);
}

export async function validateFolder(root: string): Promise<void> {
  const folder = await readFolder(root);
  const errors = faultsIn(root, folder);
  if (errors.length > 0) throw invalid(errors);
  const paths = Object.keys(folder.files);
  const [files, tenants] = [paths.length, paths.filter((path) => path.endsWith("/tenant.yaml")).length];
  show({ folder: root, files, tenants, errors }, ({ folder: name }, style) => [
    `${style.green("✓")} ${name} is valid: ${formatCount(files, "document")} of ${formatCount(tenants, "tenant")}.`,
  ]);
}

function inParts({ files, secrets }: Folder): Required<FolderPart>[] {
  const parts: Required<FolderPart>[] = [];
  let room = 0;
  for (const [path, text] of Object.entries(files)) {
    const size = Buffer.byteLength(path + text + JSON.stringify(secrets[path] ?? ""));
    if (size > room) {
      parts.unshift({ files: {}, secrets: {} });
      room = PART_BYTES;
    }
    room -= size;
    const [part] = parts as [Required<FolderPart>];
    part.files[path] = text;
    if (secrets[path]) part.secrets[path] = secrets[path];
  }
  return parts;
}

export interface FolderFlags {
  dir: string;
  prune?: boolean;
  where?: string;
  ref?: string;
}

/** Only a plan that is to be applied is sent the secrets. */
export async function planFolder({ dir: root, prune, where, ref }: FolderFlags, toApply: boolean) {
  const folder = await readFolder(root);
  if (toApply) folder.faults.push(...folder.unset);
  else folder.secrets = {};
  if (folder.faults.length > 0) throw invalid(faultsIn(root, folder));
  const [first, ...rest] = inParts(folder);
  const parts = [];
  for (const body of rest) parts.push((await dataOf(api().POST("/folder/parts", { body }))).id);
  const body = { where, ref, folder: { ...first, parts, prune } };
  const plan = await newFleetPlan((query) => dataOf(api().POST("/fleet/plans", { params: { query }, body }))).catch(
    (error) => {
      const failure = asFailure(error);
      if (!failure?.particulars.errors) throw error;
      const errors = failure.particulars.errors.map((fault) =>
        fault.pointer?.startsWith("/folder") ? { file: root, detail: fault.detail } : inFolder(root, folder, fault),
      );
      throw new Failure(failure.code, failure.message, { ...failure.particulars, errors });
    },
  );

  const lacking = (toApply ? (plan.documents ?? []) : []).flatMap(({ path, needs }) => {
    const detail = `This is new, or names a new host, so applying needs ${listSome(needs ?? [])}. Write each as { $env: NAME }.`;
    return needs ? inFolder(root, folder, { document: path, pointer: "", detail }) : [];
  });
  if (lacking.length > 0) throw invalid(lacking);
  const locate: BlockerLocator = (fault, slug) => {
    const path = fault.document && pathOfDocument(fault.document, slug);
    return path && folder.origins.has(path) ? inFolder(root, folder, { ...fault, document: path }) : fault;
  };
  return { plan, locate };
}

export async function exportFolder(root: string, force = false): Promise<void> {
  const stored = await allItems((cursor) => api().POST("/folder/export", { body: { cursor } }));
  const before = await readFolder(root).catch((error) => {
    // There is no folder yet, or an empty one.
    if (!asFailure(error)) throw error;
  });
  const differing = stored.filter(({ path, text }) => plainText(before?.files[path] ?? "") !== plainText(text));
  const files = differing.map(({ path, text }): [string, string] => [
    before?.places.get(path) ?? join(root, path),
    text,
  ]);
  const otherForms = files.flatMap(([file]) => (/\.ya?ml$/i.test(file) ? [] : file));
  const detail = "It differs from the stored document, which is one YAML file. Move it away, and export again.";
  if (otherForms.length > 0) throw invalid(otherForms.map((file) => ({ file, detail })));
  await writeFiles(files, force);
  const paths = new Set(stored.map(({ path }) => path));
  const others = [...(before?.places ?? [])].flatMap(([path, file]) => (paths.has(path) ? [] : file));
  if (others.length > 0) warn(`These are no stored documents, and were left: ${listSome(others, 10)}.`);
  const next = `headgate fleet plan --dir ${shellWord(root)}`;
  done(`Wrote ${formatCount(files.length, "file")}. To check the folder: ${next}`, {
    files: files.map(([file]) => file),
  });
}
