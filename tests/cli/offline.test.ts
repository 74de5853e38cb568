// What the command does with no Headgate to talk to.
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { freePort } from "@headgate/nats-server";
import { expect, test } from "vitest";
import { headgateCommand, temporaryFolder } from "../support/headgate.ts";
import { streamsYaml, workspace } from "./support.ts";

const offline = async () => workspace({ url: `http://127.0.0.1:${await freePort()}`, token: "unused" });

test.concurrent("--help and validate work with the server's code removed", async () => {
  const [built, copy] = [dirname(await headgateCommand()), temporaryFolder()];
  for (const name of ["headgate.js", "command", "package.json"]) {
    cpSync(join(built, name), join(copy, name), { recursive: true });
  }

  const { run, out } = await offline();
  const command = `"${process.execPath}" ${copy}/headgate.js`;
  expect(await out(`${command} --help`)).toContain("Examples:");
  expect(await out(`${command} init; ${command} validate streams.yaml`)).toContain(
    "streams.yaml is valid: 3 definitions.",
  );
  expect((await run(`${command} backup x`)).stderr).toMatch(/Cannot find module .*server\.js/);
});

test.concurrent("validate reports every file's faults as FILE:LINE, on stderr", async () => {
  const { run, write } = await offline();
  write({
    "saved.yaml": `\uFEFF# Windows\r\n${streamsYaml("A").replaceAll("\n", "\r\n")}---\r\n${streamsYaml("B")}`,
    "twice.yaml": "resources: []\nvariables: { a: 1 }\nresources: []\n",
    "tabs.yaml": "resources:\n\t- { kind: stream, name: A }\n",
    "units.yaml": streamsYaml("A", "B, config: { max_age: 3600 }"),
    "pasted.yaml": "description:\u00a0From a web page\nresources: []\n",
    "empty.yaml": "# The template failed.\n",
    "utf16.yaml": Buffer.from("\uFEFFresources: []", "utf16le"),
    "latin1.yaml": Buffer.from("resources: []\ndescription: Müller\n", "latin1"),
  });
  const { code, stdout, stderr } = await run(
    "headgate validate saved.yaml twice.yaml tabs.yaml units.yaml pasted.yaml empty.yaml utf16.yaml latin1.yaml gone.yaml",
  );
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr.trim().split("\n")).toEqual(
    [
      /^twice.yaml:3: .*given twice/,
      /^tabs.yaml:2: .*Indent with spaces/,
      /^units.yaml:3: .*unit/,
      /^pasted.yaml:1: .*no-break space/,
      /^empty.yaml:1: It is empty/,
      /^latin1.yaml:2: .*Save it as UTF-8/,
      /^gone.yaml: .*no such file/,
      /^error: Found 7 errors/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test.concurrent.each([
  ["nack", "nack.yaml"],
  ["terraform", "terraform-state.json"],
  ["nats-cli --stream LOGS", "nats-cli.json"],
])("import %s needs no server, and warns on stderr", async (format, fixture) => {
  const { run } = await offline();
  const file = join(import.meta.dirname, "../imports/fixtures", fixture);
  expect(await run(`headgate import ${format} - < ${file} | headgate validate -`)).toEqual({
    code: 0,
    stdout: expect.stringMatching(/is valid: [1-9]/),
    stderr: expect.stringMatching(/^warning: /),
  });
});

test.concurrent("a Terraform folder is read by its state, and without one is told the command", async () => {
  const { run, write } = await offline();
  const state = readFileSync(join(import.meta.dirname, "../imports/fixtures/terraform-state.json"));
  write({ "local/terraform.tfstate": state, "local/policy.json": "{}", "local/main.tf": "", "remote/main.tf": "" });
  expect(await run("headgate import terraform local")).toEqual({
    code: 0,
    stdout: expect.stringContaining("name: ORDERS_0"),
    stderr: expect.stringContaining("local/policy.json"),
  });
  expect((await run("headgate import terraform remote")).stderr).toContain("terraform state pull");
});

test.concurrent("init overwrites nothing", async () => {
  const { run, write, read } = await offline();
  write({ "streams.yaml": "mine" });
  expect(await run("headgate init")).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
  expect(read("streams.yaml")).toBe("mine");
});

test.concurrent("bash completes commands, options and choices", async () => {
  const { out } = await offline();
  const complete = (words) =>
    `COMP_WORDS=(headgate ${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _headgate; echo "\${COMPREPLY[@]}"`;
  const lines = ["fleet ap", "plan --det", "import n"].map(complete);
  expect(await out(`eval "$(headgate completion bash)"; ${lines.join("; ")}`)).toBe(
    "apply approve\n--detailed-exitcode\nnack nats-cli\n",
  );
});

test.concurrent("an address that is not Headgate's is an error that says so", async () => {
  const { run } = await offline();
  const { code, stdout } = await run("headgate plan --tenant acme --json");
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { code: "unreachable", detail: expect.stringContaining("HEADGATE_URL") },
  ]);

  const portal = createServer((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<p>Sign in"),
  );
  await once(portal.listen(0, "127.0.0.1"), "listening");
  const answered = await run(`headgate plan --tenant acme --url http://127.0.0.1:${portal.address().port}`);
  portal.close();
  expect(answered).toMatchObject({ code: 1, stderr: expect.stringContaining("a page, not the API") });
});
