/** The options that every command takes. `main.ts` fills them in before an action runs. */
export const globals: { json?: boolean; url?: string; tokenFile?: string } = {};

/** An empty variable counts as unset. */
export function variable(name: string): string | undefined {
  return (Object.hasOwn(process.env, name) && process.env[name]) || undefined;
}
