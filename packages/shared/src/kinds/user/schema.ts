import { type Constraint, type Field, type FieldTable, HARMLESS } from "../../fields/index.ts";
import { quote } from "../../values/index.ts";
import { limit, toggle } from "../account/fields.ts";
import type { KindSchema } from "../schema.ts";

/** The role of the signing key that Headgate logs in with. */
export const OWN_ROLE = "headgate";

const subjects = (help: string): Field => ({ type: "list", item: { type: "string" }, effects: HARMLESS, help });

const permission = (verb: string): Field => ({
  type: "object",
  spread: true,
  group: "General",
  effects: HARMLESS,
  help: `The subjects that it may ${verb}.`,
  fields: {
    allow: subjects(`It may ${verb} only these. Left out, all. {{name()}} stands for the credential's name.`),
    deny: subjects(`It may never ${verb} these.`),
  },
});

const table: FieldTable = {
  pub: { ...permission("publish to"), aliases: ["publish"] },
  sub: { ...permission("subscribe to"), aliases: ["subscribe"] },
  resp: {
    type: "object",
    group: "General",
    effects: HARMLESS,
    aliases: ["allow_responses"],
    help: "It may answer the requests that it gets. NATS then lets it publish nothing else but pub.allow.",
    fields: {
      max: { type: "integer", min: -1, required: true, effects: HARMLESS, help: "Answers to each request." },
      ttl: { type: "duration", effects: HARMLESS, help: "How long after the request." },
    },
  },
  subs: { ...limit("integer", "Subscriptions of each connection."), group: "Limits" },
  payload: { ...limit("size", "The size of one message."), group: "Limits" },
  data: { ...limit("size", "Bytes of data. Servers store this, and do not enforce it."), group: "Limits" },
  bearer_token: { ...toggle("The JWT alone logs in, without its seed, as MQTT needs."), group: "Features" },
  allowed_connection_types: {
    type: "list",
    item: { type: "enum", values: ["STANDARD", "WEBSOCKET", "LEAFNODE", "LEAFNODE_WS", "MQTT", "MQTT_WS"] },
    group: "Features",
    effects: HARMLESS,
    help: "How it may connect. Left out, in any way.",
  },
};

/** NATS reads an empty list as no list, which would turn "nothing" into "everything". */
const notEmpty = (key: string): Constraint => ({
  reads: [`${key}.allow`],
  fault: (c) =>
    String(c[`${key}.allow`]) === "" &&
    `${key}.allow is empty, which NATS reads as "everything". To allow nothing, write deny: [">"].`,
});

/** A subscription's rule may end in a queue's name. */
const wellFormed = (key: string, pattern: RegExp): Constraint => ({
  reads: [key],
  fault(c) {
    const bad = [c[key] ?? []].flat().find((rule) => !pattern.test(String(rule).replace(/\{\{[^}]*\}\}/g, "x")));
    return bad !== undefined && `${quote(String(bad))} is not a subject. Write it like orders.> or orders.*.new.`;
  },
});

const SUBJECT = /^([^\s.>]+\.)*([^\s.>]+|>)/.source;

export const userSchema: KindSchema = {
  table,
  constraints: [
    notEmpty("pub"),
    notEmpty("sub"),
    ...["pub.allow", "pub.deny"].map((key) => wellFormed(key, new RegExp(`${SUBJECT}$`))),
    ...["sub.allow", "sub.deny"].map((key) => wellFormed(key, new RegExp(`${SUBJECT}( \\S+)?$`))),
  ],
  keys: ["connection", "onRemove", "ignore", "alerts"],
  holdsMessages: false,
  inClaims: "part",
  appliedBy: "admin",
  nameFault(name) {
    if (name === OWN_ROLE) return `Headgate logs in as ${quote(OWN_ROLE)} itself. Choose another name.`;
    return /^[-\w]{1,100}$/.test(name)
      ? undefined
      : `The user's name ${quote(name)} may hold only letters, digits, "-" and "_", and at most 100.`;
  },
};
