// Files as people have them: each is read as its own tool reads it, or refused with the place and the way forward.
import { describe, expect, test } from "vitest";
import { decodeText } from "../src/bytes/index.ts";
import { importContext, importFiles } from "../src/importers/index.ts";
import { parseManifest } from "../src/index.ts";

function imported(format, content, options = {}) {
  const result = importFiles({ format, content, ...options });
  expect(result.issues).toBeUndefined();
  const { manifest, yaml, warnings } = result.value;
  expect(parseManifest(yaml).issues).toBeUndefined();
  return { resources: manifest.resources, said: warnings.map(({ detail }) => detail).join("\n") };
}

/** Its spec starts on line 4. */
const nack = (kind, ...spec) =>
  `apiVersion: jetstream.nats.io/v1beta2\nkind: ${kind}\nspec:\n${spec.map((line) => `  ${line}\n`).join("")}`;
const stream = (...spec) => nack("Stream", "name: S", "storage: file", ...spec);
const state = (type, attributes) =>
  `{"version": 4, "terraform_version": "1.9.0", "resources": [{"type": "jetstream_${type}", "name": "x",
    "instances": [{"attributes": {"name": "S",
    ${attributes}}}]}]}`;

describe("NACK is read as Kubernetes reads it", () => {
  test.each([
    ["5.36870912e+08", "512MiB"],
    ["1024.0", "1KiB"],
    ["1_024", "1KiB"],
    ["+1024", "1KiB"],
    ["0x400", "1KiB"],
    ["02000", "1KiB"],
    ["9007199254740993", "9007199254740993B"],
  ])("maxBytes: %s", (written, max_bytes) => {
    const limit = `maxBytes: ${written}`;
    const { resources } = imported("nack", [stream(limit), nack("KeyValue", "bucket: b", limit, "history: 4.0")]);
    expect(resources.map(({ config }) => config)).toEqual([{ max_bytes }, { max_bytes, history: 4 }]);
  });

  test("yes, no, on and off are switches, and text stays text", () => {
    const { resources } = imported("nack", [
      stream("preventDelete: yes", "discardPerSubject: no", "maxMsgsPerSubject: 5", "denyPurge: On", "description: no"),
      nack("KeyValue", "bucket: 007", "compression: yes", "preventUpdate: Y"),
    ]);
    expect(resources[0].config.discard).toBeUndefined();
    expect(resources).toMatchObject([
      {
        kind: "stream",
        name: "S",
        adopt: true,
        onRemove: "keep",
        config: { description: "no", max_msgs_per_subject: 5, deny_purge: true },
      },
      { kind: "kv", name: "007", adopt: true, ignore: ["compression"], config: { compression: "s2" } },
    ]);
  });

  test("whatever else a chart prints is named, and stops nothing", () => {
    const text = [
      "Pulled: registry.example/chart:1.0.0\nMANIFEST:\n",
      "# Source: c/templates/off.yaml\n",
      "kind: Service\nmetadata:\n  name: web\n  labels: {app: a, app: b}\n",
      "kind: ConfigMap\nmetadata: {name: rules}\ndata:\n  text: |\n    {{ .Values.kept }}\n",
      "kind: Odd\nvalue: !Ref other\n",
      `${stream("maxMsgs: 1", "maxMsgs: 2")}\nNOTES:\n1. Now run: this: command\n`,
    ].join("---\n");
    const { resources, said } = imported("nack", text, { names: ["chart.yaml"] });
    expect(resources.map(({ config }) => config)).toEqual([{ max_msgs: 2 }]);
    for (const words of [
      "Service web",
      "ConfigMap rules",
      "chart.yaml, line 18: A document",
      'line 26: The key "maxMsgs" is given twice',
    ])
      expect(said).toContain(words);
  });

  test("kubectl's JSON may come as several values in a row", () => {
    const json = (name) =>
      `{"apiVersion": "jetstream.nats.io/v1beta2", "kind": "Stream", "spec": {"name": "${name}"}}\n`;
    expect(imported("nack", json("A") + json("B")).resources.map(({ name }) => name)).toEqual(["A", "B"]);
  });

  test("a kustomization and an empty file are named", () => {
    const { said } = imported("nack", [stream(), "kind: Kustomization\n", ""], { names: ["a", "b", "c.yaml"] });
    expect(said).toMatch(/c.yaml is empty.*kubectl kustomize/s);
  });
});

describe("JSON is read as Go reads it", () => {
  test("a whole number may have a fraction or an exponent", () => {
    const { resources } = imported("nats-cli", '{"name": "S", "max_age": 3.1536E+16, "max_msgs": 4.0}');
    expect(resources[0].config).toEqual({ max_age: "365d", max_msgs: 4 });
  });

  test("keys match in any case, the later one counts, and null changes nothing", () => {
    const { resources, said } = imported(
      "nats-cli",
      '{"Name": "S", "max_msgs": 1, "MAX_MSGS": 2, "max_msgs": 3, "max_bytes": 5, "max_bytes": null, "Metadata": {"Team": "a"}}',
    );
    expect(resources).toMatchObject([{ name: "S", config: { max_msgs: 3, max_bytes: "5B" }, labels: { Team: "a" } }]);
    expect(said).toContain('"MAX_MSGS" is given twice');
  });

  test("Terraform converts text to an attribute's type", () => {
    const { resources } = imported(
      "terraform",
      state("stream", '"ack": "false", "max_age": "3600", "max_bytes": 1e+09'),
    );
    expect(resources[0].config).toMatchObject({ no_ack: true, max_age: "1h", max_bytes: "1GB" });
  });

  test("a context's keys match in any case, and a setting of the wrong type is refused", async () => {
    const read = (text) => importContext(text, { readFile: () => undefined });
    expect((await read('{"URL": "nats://a:4222"}')).value.profile.servers).toEqual(["nats://a:4222"]);
    expect((await read('{"url": "a",\n"tls_first": "true"}')).issues).toMatchObject([
      { line: 2, detail: expect.stringContaining("tls_first") },
    ]);
  });

  test("a priority_policy with no groups is left out, and named", () => {
    const config = { durable_name: "c", ack_policy: "explicit", priority_policy: "overflow" };
    const { resources, said } = imported("nats-cli", config, { stream: "S" });
    expect([resources[0].config, said]).toEqual([undefined, expect.stringContaining("priority_policy is left out")]);
  });
});

describe("a value that cannot be read is an error, with its file, line and key", () => {
  const good = { nack: nack("Stream", "name: G"), terraform: '{"version": 4}', "nats-cli": '{"name": "G"}' };
  test.each([
    ["nack", stream("maxBytes: 10Gi"), 6, "maxBytes"],
    ["nack", stream("maxMsgs: 1.5"), 6, "maxMsgs"],
    ["nack", stream("maxAge: 7d"), 6, "maxAge"],
    ["nack", stream("preventDelete: always"), 6, "preventDelete"],
    ["nack", stream("retention: WorkQueue"), 6, "retention"],
    ["nack", stream("replicas: 9"), 6, "replicas"],
    ["nack", stream("mirror: ORDERS"), 6, "mirror"],
    ["nack", stream("sources:", "  - name: A", "    optStartSeq: first"), 8, "sources.optStartSeq"],
    ["nack", nack("Consumer", "streamName: S", "durableName: c", "filterSubjects: [a.>, a.b]"), 6, "filterSubjects"],
    ["nack", nack("KeyValue", "bucket: b", "ttl: 3600"), 5, "ttl"],
    ["terraform", state("stream", '"max_age": 1.5'), 3, "max_age"],
    ["terraform", state("stream", '"deny_delete": "yes"'), 3, "deny_delete"],
    ["terraform", state("kv_bucket", '"storage": "disk"'), 3, "storage"],
    ["nats-cli", '{"name": "S",\n"max_bytes": "10MB"}', 2, "max_bytes"],
    ["nats-cli", '{"config": {"name": "S",\n"max_age": "1h"}}', 2, "max_age"],
    ["nats-cli", '{"name": "S",\n"deny_purge": "true"}', 2, "deny_purge"],
    ["nats-cli", '{"name": "S",\n"max_msgs": false}', 2, "max_msgs"],
  ])("%s %#", (format, text, line, key) => {
    expect(importFiles({ format, content: [good[format], text], names: ["good", "bad"] }).issues).toEqual([
      { pointer: "/content/1", document: "bad", line, detail: expect.stringContaining(`: ${key} cannot be read`) },
    ]);
  });

  test("unless its resource is not among those picked", () => {
    expect(imported("nack", [good.nack, stream("maxAge: 7d")], { only: ["stream/G"] }).resources).toHaveLength(1);
  });
});

describe("a wrong kind of file is told the command", () => {
  const files = [
    ["hcl", '# Ours\nresource "jetstream_stream" "s" {\n  name = "S"\n}\n', "terraform state pull"],
    ["template", `{{- range .Values.streams }}\n${nack("Stream", "name: {{ .name }}")}{{- end }}\n`, "helm template"],
    ["quoted template", nack("Stream", 'name: "{{ .Release.Name }}"'), "helm template"],
    ["markdown", `\`\`\`yaml\n${stream()}\`\`\`\n`, "Markdown fence"],
    ["nack", stream(), "headgate import nack"],
    ["terraform", state("stream", '"max_age": 1'), "headgate import terraform"],
    ["nats-cli", '{"name": "S", "subjects": ["a"]}', "headgate import nats-cli"],
    ["context", '{"url": "nats://a:4222"}', "--context"],
    ["manifest", "resources:\n  - { kind: stream, name: S }\n", "headgate plan"],
  ];
  test.each(files)("%s", (kind, content, command) => {
    for (const format of ["manifest", "nack", "terraform", "nats-cli"].filter((other) => other !== kind)) {
      const { issues } = format === "manifest" ? parseManifest(content) : importFiles({ format, content });
      expect(issues, format).toMatchObject([{ detail: expect.stringContaining(command) }]);
    }
  });
});

describe("bytes", () => {
  const text = "\uFEFFname: Müller \u{1F600}\r\n";
  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-16LE", Buffer.from(text, "utf16le")],
    ["UTF-16BE", Buffer.from(text, "utf16le").swap16()],
  ])("%s is read by its mark", (_, bytes) => expect(decodeText(bytes)).toEqual({ ok: true, text: text.slice(1) }));

  test("damage is refused, and a replacement character that is meant is not", () => {
    expect(decodeText(Buffer.from("a: b\nname: Müller", "latin1"))).toMatchObject({ ok: false, line: 2 });
    expect(decodeText(Buffer.from("a: \uFFFD"))).toEqual({ ok: true, text: "a: \uFFFD" });
  });

  test("files that were joined with their marks are all read", () => {
    const joined = (...texts) => texts.map((each) => `\uFEFF${each}`).join("---\n");
    expect(imported("nack", joined(stream(), nack("Stream", "name: T"))).resources).toHaveLength(2);
    const manifest = (name) => `resources: [{ kind: stream, name: ${name} }]\n`;
    expect(parseManifest(joined(manifest("A"), manifest("B"))).value.body.resources).toHaveLength(2);
  });
});
