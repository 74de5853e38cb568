import type { ConnectionInput, ImportWarning } from "../contract/index.ts";
import { type Checked, otherFile } from "../documents/index.ts";
import { isObject, type Json, own, quote } from "../values/index.ts";
import { Fields } from "./fields.ts";
import { textOf, Unreadable, unreadable } from "./found.ts";
import { readJson } from "./json-text.ts";

export interface ContextEnvironment {
  /** A file's text. Undefined, where files are out of reach as in a browser, leaves that setting out. */
  readFile(path: string): string | undefined | Promise<string | undefined>;
  /** For `$VAR` and `~` in paths, and for `env://`. */
  env?: Readonly<Record<string, string | undefined>>;
}

export interface ImportedContext {
  /** The context's own, if the file has one. */
  name: string | undefined;
  profile: ConnectionInput;
  warnings: ImportWarning[];
}

const LOGIN_KEYS = ["user", "password", "creds", "nkey", "user_jwt", "user_seed", "token"];

/** Turns a context file of the `nats` command into a connection profile, with the contents of the files it names. */
export async function importContext(text: string, environment: ContextEnvironment): Promise<Checked<ImportedContext>> {
  try {
    const { documents, assumed } = readJson(text, { anyCase: true });
    const [file, ...more] = documents.map(({ value }) => value);
    if (!isObject(file) || more.length > 0 || !["url", ...LOGIN_KEYS].some((key) => key in file)) {
      throw unreadable("This is not a context of the nats command. Those are in ~/.config/nats/context/.");
    }
    const warnings: ImportWarning[] = assumed.map(({ detail }) => ({ code: "assumed", detail }));
    const wrong = Object.keys(file).find((key) => !isWellTyped(key, file[key] ?? null));
    if (wrong) {
      // Its value is not shown, since it may be a secret.
      const detail = `${wrong} cannot be read. Expected ${wrong === "tls_first" ? "true or false" : "text in quotes"}.`;
      throw unreadable(detail, documents[0]?.lineOf?.(`/${wrong}`));
    }
    const context = new Context(new Fields(file, [], warnings), environment);
    return { ok: true, value: { name: textOf(file.name) || undefined, profile: await context.profile(), warnings } };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const other = /"url"/i.test(text) ? undefined : otherFile(text, "context");
    return { ok: false, issues: (other ? [other] : error.issues).map((issue) => ({ pointer: "", ...issue })) };
  }
}

/** Passing over one of these would mean another server, no login or no TLS. */
function isWellTyped(key: string, value: Json): boolean {
  if (value === null || value === "") return true;
  if (key === "tls_first") return typeof value === "boolean";
  const texts = ["url", "ca", "cert", "key", "jetstream_domain", "jetstream_api_prefix", "inbox_prefix", ...LOGIN_KEYS];
  return !texts.includes(key) || typeof value !== "object";
}

class Context {
  constructor(
    private readonly fields: Fields,
    private readonly environment: ContextEnvironment,
  ) {}

  async profile(): Promise<ConnectionInput> {
    const { fields } = this;
    const urls =
      this.#text("url")
        ?.split(",")
        .map((url) => url.trim())
        .filter(Boolean) ?? [];
    if (urls.length === 0) {
      fields.notes.push({ code: "notice", detail: "The context has no url, so the profile waits for its servers." });
    }
    const domain = this.#text("jetstream_domain");
    const prefix = "jetstream_api_prefix";
    const profile = {
      servers: urls.length > 0 ? urls.map((url) => url.replace(/^(\w+:\/\/)?.*@/, "$1")) : undefined,
      auth: await this.#auth(urls),
      tls: await this.#tls(),
      domain,
      apiPrefix: domain ? fields.drop(prefix, "the domain outranks it") : this.#text(prefix),
      inboxPrefix: this.#text("inbox_prefix"),
    };
    fields.copy(["name", "description", "color_scheme"]);
    fields.drop("nsc", "Headgate does not run nsc. Use the .creds file that `nsc generate creds` prints");
    fields.dropUnread("a connection profile has no such setting");
    return JSON.parse(JSON.stringify(profile));
  }

  async #auth(urls: string[]): Promise<ConnectionInput["auth"]> {
    const unused = new Set(LOGIN_KEYS);
    const use = (...keys: string[]) => keys.map((key) => unused.delete(key));
    const has = (key: string) => this.#text(key) !== undefined;
    const [, inUrl] = urls.map((url) => /^(?:\w+:\/\/)?(.+)@/.exec(url)).find(Boolean) ?? [];
    let auth: ConnectionInput["auth"] = { type: "none" };
    if (has("creds") && !has("user")) {
      use("creds");
      auth = { type: "creds", creds: await this.#contents("creds", "path") };
    } else if (has("nkey") && !has("user")) {
      use("nkey");
      auth = { type: "nkey", seed: await this.#contents("nkey", "path") };
    } else if (has("user_jwt") && has("user_seed") && !has("user")) {
      use("user_jwt", "user_seed");
      const [jwt, seed] = [await this.#contents("user_jwt", "value"), await this.#contents("user_seed", "value")];
      auth = {
        type: "creds",
        creds: jwt && seed && `${block("NATS USER JWT", jwt)}\n${block("USER NKEY SEED", seed)}`,
      };
    } else if (inUrl) {
      const [first = "", password] = inUrl.split(/:(.*)/s).map(percentDecoded);
      auth = password === undefined ? { type: "token", token: first } : { type: "user", user: first, password };
    } else if (has("user")) {
      use("user", "password");
      auth = { type: "user", user: this.#text("user") ?? "", password: await this.#contents("password", "value") };
    } else if (has("token")) {
      use("token");
      auth = { type: "token", token: await this.#contents("token", "value") };
    }
    const why =
      auth.type === "none" ? "it is not a whole login by itself" : "a profile has one login, and another comes first";
    for (const key of unused) this.fields.drop(key, why);
    return auth;
  }

  async #tls(): Promise<ConnectionInput["tls"]> {
    const handshakeFirst = this.fields.get("tls_first") === true || undefined;
    const pair = Boolean(this.#text("cert") && this.#text("key"));
    const half = (key: string) =>
      pair ? this.#contents(key, "path") : this.fields.drop(key, "cert and key count only as a pair");
    const tls = {
      ca: await this.#contents("ca", "path"),
      cert: await half("cert"),
      key: await half("key"),
      handshakeFirst,
    };
    return pair || handshakeFirst || this.#text("ca") ? tls : undefined;
  }

  #text(key: string): string | undefined {
    return textOf(this.fields.get(key)) || undefined;
  }

  /** What a setting stands for. `plain` says what it is when it is not a reference. */
  async #contents(key: string, plain: "path" | "value"): Promise<string | undefined> {
    const text = this.#text(key);
    if (text === undefined) return undefined;
    const [, scheme, rest = ""] = /^(file:\/\/|env:\/\/|op:\/\/|nsc:\/\/|data:[^,]*;base64,)(.*)$/s.exec(text) ?? [];
    if (!scheme) return plain === "path" ? this.#read(key, text) : text;
    if (scheme === "file://") return (await this.#read(key, rest))?.trim();
    if (scheme === "env://")
      return this.#variable(rest) || this.fields.drop(key, `the variable ${quote(rest)} is not set`);
    if (!scheme.startsWith("data:"))
      return this.fields.drop(key, `Headgate cannot follow ${scheme}. Enter the value itself`);
    if (!/^([\w+/]{4})*([\w+/]{2}(==)?|[\w+/]{3}=?)?$/.test(rest) || rest.includes("_")) {
      return this.fields.drop(key, "its data is not base64");
    }
    return percentDecoded(atob(rest).replace(/./gs, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`));
  }

  #variable(name: string): string | undefined {
    return own(this.environment.env, name);
  }

  async #read(key: string, written: string): Promise<string | undefined> {
    const path = written
      .replace(/^~/, (tilde) => this.#variable("HOME") ?? this.#variable("USERPROFILE") ?? tilde)
      .replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced, bare) => this.#variable(braced ?? bare) ?? whole);
    // A secret that was pasted in place of its path must not be shown.
    const shown = /\n|^S[UAO][A-Z2-7]{56}$/.test(path) ? "that it names" : path;
    try {
      return (
        (await this.environment.readFile(path)) ?? this.fields.drop(key, `enter the contents of the file ${shown}`)
      );
    } catch {
      throw unreadable(
        `The context's ${key} cannot be read from the file ${shown}. Check that it exists, and is text.`,
      );
    }
  }
}

declare function atob(base64: string): string;

function block(label: string, line: string): string {
  return `-----BEGIN ${label}-----\n${line.trim()}\n------END ${label}------\n`;
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
