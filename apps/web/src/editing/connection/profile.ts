import {
  type Connection,
  type ConnectionInput,
  checkWith,
  connectionInputSchema,
  type Issue,
  isObject,
  type Json,
  type JsonObject,
} from "@headgate/shared";
import { toYaml } from "@headgate/shared/yaml-edit";
import { useMutation } from "@tanstack/react-query";
import { api, unwrap } from "../../lib/api.ts";
import { issuesOf } from "../draft/previews.tsx";
import { AS_YAML, type Store, versionOf } from "../draft/store.ts";
import { textOf } from "../form/scalars.tsx";

// A form holds a profile as the API does, but with its two lists as the text that was typed.

const BLANK_PROFILE: JsonObject = { auth: { type: "none" } };

export function toForm({
  name,
  pending,
  secrets,
  updatedAt,
  servers,
  allowServers,
  ...rest
}: Partial<Connection> | ConnectionInput): JsonObject {
  return {
    ...(servers?.length && { servers: servers.join(", ") }),
    ...(rest as JsonObject),
    ...(allowServers?.length && { allowServers: allowServers.join(", ") }),
  };
}

export const listIn = (text: Json | undefined) =>
  textOf(text)
    .split(/[\s,]+/)
    .filter(Boolean);

function toInput({ servers, allowServers, ...rest }: JsonObject): ConnectionInput {
  const [listed, allowed] = [listIn(servers), listIn(allowServers)];
  return { ...rest, servers: listed.length > 0 ? listed : null, ...(allowed.length > 0 && { allowServers: allowed }) };
}

/** A list's items are one input, so their faults belong to the list. */
export function onInputs(issues: readonly Issue[]): Issue[] {
  return issues.map((issue) => ({ ...issue, pointer: issue.pointer.replace(/\/\d+$/, "") }));
}

export function profileIssues(form: JsonObject): Issue[] {
  return onInputs(issuesOf(checkWith(connectionInputSchema, toInput(form))));
}

const SECRET_KEYS = ["password", "token", "seed", "creds", "key", "systemCreds", "signingKey"];

function withoutSecrets(form: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(form).map(([key, value]) => [
      key,
      isObject(value) ? withoutSecrets(value) : SECRET_KEYS.includes(key) ? "(a new secret)" : value,
    ]),
  );
}

export const shownText = (form: JsonObject) => toYaml(withoutSecrets(form));

export function connectionStore(slug: string, name: string): Store<JsonObject> {
  const [url, params] = ["/tenants/{slug}/connections/{name}", { path: { slug, name } }] as const;
  return {
    key: ["tenants", slug, "connections", name],
    history: { document: `connection/${name}`, slug, read: (text) => toForm(AS_YAML.fromText(text) as Connection) },
    load: () => versionOf(api.GET(url, { params }), toForm, BLANK_PROFILE),
    save: (form, headers) => api.PUT(url, { params, body: toInput(form), headers }),
    toText: shownText,
  };
}

/** Tries a form's profile, or without one the stored profile. */
export function useCheck(slug: string, name: string) {
  return useMutation({
    mutationFn: (form: JsonObject | undefined) =>
      unwrap(
        api.POST("/tenants/{slug}/connections/{name}/check", {
          params: { path: { slug, name } },
          body: form ? toInput(form) : {},
        }),
      ),
  });
}
