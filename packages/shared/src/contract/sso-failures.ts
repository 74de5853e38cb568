/** Why single sign-on sent the browser back to `/sign-in?error=CODE`. */
export const SSO_FAILURES = {
  expired: "The sign-in took too long, or began in another browser. Try again.",
  provider: "The provider refused the sign-in, or did not answer. Headgate's log has the cause.",
  "no-email": "The provider gave no email address for this account.",
  "no-role": "None of this account's groups has a role in Headgate.",
  "email-taken": "Another user has this email address, and the provider does not vouch that it is the same person.",
  disabled: "This user is disabled.",
} as const;
export type SsoFailure = keyof typeof SSO_FAILURES;
