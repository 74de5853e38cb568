import { Database, File, ListChecks, Waves } from "lucide-react";

export const BLANK_MANIFEST = "resources: []\n";

/** Manifests to start from. Each sets max_bytes, which some accounts require. */
export const TEMPLATES = {
  events: {
    label: "Event stream",
    help: "A week of events, with a consumer that reads them.",
    icon: Waves,
    yaml: `resources:
  - kind: stream
    name: EVENTS
    config:
      subjects: ["events.>"]
      max_age: 7d
      max_bytes: 256MiB
    protect: true # no plan may delete it or discard its messages
  - kind: consumer
    stream: EVENTS
    name: reader
    config:
      ack_wait: 30s
`,
  },
  jobs: {
    label: "Work queue",
    help: "Jobs that each go to one worker, with retries.",
    icon: ListChecks,
    yaml: `resources:
  - kind: stream
    name: JOBS
    config:
      subjects: ["jobs.>"]
      retention: workqueue
      max_bytes: 256MiB
      discard: new # a full queue refuses jobs, and loses none
  - kind: consumer
    stream: JOBS
    name: workers
    config:
      ack_wait: 1m
      max_deliver: 5
`,
  },
  bucket: {
    label: "Key-value bucket",
    help: "Settings or state, with each key's history.",
    icon: Database,
    yaml: `resources:
  - kind: kv
    name: settings
    config:
      history: 5
      max_bytes: 64MiB
`,
  },
  blank: { label: "Empty", help: "Add the resources yourself.", icon: File, yaml: BLANK_MANIFEST },
};
export type TemplateName = keyof typeof TEMPLATES;

const ACCOUNT = `resources:
  - kind: account
    name: main
    config:
      limits: { conn: 100, disk_storage: 1GiB }
  - kind: user # credentials are issued for it
    name: app
`;

/** Puts an account and a user before a template's resources. */
export const addAccount = (yaml: string) => yaml.replace("resources:\n", ACCOUNT);
