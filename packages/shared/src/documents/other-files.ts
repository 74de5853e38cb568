/** Files that are handed to the wrong command. The first that matches counts. */
const FILES = [
  {
    kind: "markdown",
    sign: /^```/m,
    advice: "This line is a Markdown fence. Keep only what is between the fences.",
  },
  {
    kind: "template",
    sign: /^[^#\n]{0,200}?\{\{-?[^}\n]{0,80}?(\.(Values|Release|Chart)\b|\b(include|define) ")/m,
    advice:
      "This is a Helm template, not yet rendered. Import what it renders: `helm template RELEASE CHART | headgate import nack -`.",
  },
  {
    kind: "hcl",
    sign: /^[ \t]*((resource|provider|module|variable|data)( "[\w-]+"){1,2}|terraform|locals) \{/m,
    advice:
      "This is Terraform's configuration, whose values only Terraform can work out. Import its state: `terraform state pull | headgate import terraform -`.",
  },
  {
    kind: "terraform",
    sign: /"(terraform_version|lineage|root_module)" ?:/,
    advice: "This is Terraform's state. Make a manifest of it with `headgate import terraform FILE`.",
  },
  {
    kind: "nack",
    sign: /apiVersion"?: {0,9}["']?jetstream\.nats\.io\//,
    advice: "This holds resources of NACK. Make a manifest of them with `headgate import nack FILE`.",
  },
  {
    kind: "nack",
    sign: /^ {0,4}"?apiVersion"? ?:/m,
    advice:
      "This is a file of Kubernetes, with no resource of NACK in it. `kubectl get streams,consumers -o yaml | headgate import nack -` makes a manifest of those.",
  },
  {
    kind: "manifest",
    sign: /\bkind"?: {0,9}["']?(stream|consumer|kv|kv-entry|object-store|source|account|user)["']?[\s,}]/,
    advice: "This is a Headgate manifest. Use it as it is: `headgate plan -f FILE`.",
  },
  {
    kind: "nats-cli",
    sign: /"(durable_name|num_replicas|max_msgs|max_age|subjects|ack_policy)" ?:/,
    advice: "This is a config of the nats command. Make a manifest of it with `headgate import nats-cli FILE`.",
  },
  {
    kind: "context",
    sign: /"url" ?: {0,9}"(nats|tls):|"(jetstream_domain|socks_proxy)" ?:/,
    advice:
      "This is a context of the nats command. Make a connection of it with `headgate connections put --context FILE`.",
  },
  {
    kind: "creds",
    sign: /^-{3,9}BEGIN NATS USER JWT/m,
    advice: "This is a .creds file. Put it in a connection with `headgate connections put --creds-file FILE`.",
  },
] as const;

export type FileKind = (typeof FILES)[number]["kind"];

const MOST_SEARCHED = 500_000;

/** What to do with a text that could not be read as `wanted`, if it is another kind of file. A guess, so ask only then. */
export function otherFile(text: string, wanted?: FileKind): { line: number; detail: string } | undefined {
  for (const { kind, sign, advice } of FILES) {
    const at = text.slice(0, MOST_SEARCHED).search(sign);
    if (at >= 0) return kind === wanted ? undefined : { line: text.slice(0, at).split("\n").length, detail: advice };
  }
  return undefined;
}
