import { BadValue, type Checked, checked, type Issue, type OperatorInput } from "@headgate/shared";
import { cleanSigningKey } from "../connections/contents.ts";
import { widening } from "../connections/exposure.ts";
import { updated } from "../connections/update.ts";
import type { OperatorState } from "./stored.ts";

/** The operator that writing `input` over `current` gives. Its secrets follow a profile's rules. */
export function updatedOperator(input: OperatorInput, current: OperatorState | undefined): Checked<OperatorState> {
  const { servers, tls, domain, systemCreds } = input;
  const profile = updated({ servers, tls, domain, auth: { type: "creds", creds: systemCreds } }, current);
  const issues: Issue[] = (profile.ok ? [] : profile.issues).map(({ pointer, detail }) => ({
    pointer: pointer.replace("/auth/creds", "/systemCreds"),
    detail: detail.replace("auth.creds", "systemCreds"),
  }));
  const report = (pointer: string, detail: string) => void issues.push({ pointer, detail });
  if (!servers && !current) report("/servers", 'An operator needs servers, such as ["nats://host:4222"].');

  const wider = current && widening(current.settings, { servers: servers ?? current.settings.servers, tls });
  let signingKey = current?.signingKey;
  try {
    if (input.signingKey) signingKey = cleanSigningKey(input.signingKey);
    else if (!signingKey) report("/signingKey", "signingKey is required, since none is stored.");
    else if (wider)
      report("/signingKey", `This ${wider}, so the stored signingKey is not carried over. Send it again.`);
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    report("/signingKey", error.message);
  }
  const state = profile.ok && { settings: profile.value.settings, secrets: profile.value.secrets, signingKey };
  return checked(state as OperatorState, issues);
}
