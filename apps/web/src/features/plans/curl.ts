import { stringifyJson } from "@headgate/shared/values";

/** One word for a POSIX shell, in which nothing is expanded. */
function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The command for a POST. It names the token's variable and never holds a token. */
export function curlCommand(url: string, body: object): string {
  return [
    `curl --fail-with-body ${shellQuote(url)}`,
    `--header "Authorization: Bearer $HEADGATE_TOKEN"`,
    `--header 'Content-Type: application/json'`,
    `--data-raw ${shellQuote(stringifyJson(body))}`,
  ].join(" \\\n  ");
}
