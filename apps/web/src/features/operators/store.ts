import { checkWith, type JsonObject, type Operator, type OperatorInput, operatorInputSchema } from "@headgate/shared";
import { useMutation } from "@tanstack/react-query";
import { listIn, onInputs, shownText } from "../../editing/connection/profile.ts";
import { issuesOf } from "../../editing/draft/previews.tsx";
import { type Store, versionOf } from "../../editing/draft/store.ts";
import { api, unwrap } from "../../lib/api.ts";

// A form holds an operator as the API does, but with its servers as the text that was typed.

export function toForm({ servers, tls, domain }: Operator): JsonObject {
  return { servers: servers.join(", "), ...(tls && { tls }), ...(domain && { domain }) };
}

const toInput = ({ servers, ...rest }: JsonObject): OperatorInput => ({ ...rest, servers: listIn(servers) });

export const operatorIssues = (form: JsonObject) => onInputs(issuesOf(checkWith(operatorInputSchema, toInput(form))));

export function operatorStore(name: string): Store<JsonObject> {
  const params = { path: { name } };
  return {
    key: ["operators", name, "form"],
    load: () => versionOf(api.GET("/operators/{name}", { params }), toForm, {}),
    save: (form, headers) => api.PUT("/operators/{name}", { params, body: toInput(form), headers }),
    toText: shownText,
  };
}

/** Tries a form's operator, or without one the stored operator. */
export function checkOperator(name: string, form?: JsonObject) {
  return unwrap(api.POST("/operators/{name}/check", { params: { path: { name } }, body: form ? toInput(form) : {} }));
}

export const useOperatorCheck = (name: string) =>
  useMutation({ mutationFn: (form: JsonObject | undefined) => checkOperator(name, form) });
