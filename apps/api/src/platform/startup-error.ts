/** A fault that the person who runs Headgate can mend. The command prints its message, without a stack. */
export class StartupError extends Error {
  override readonly name = "StartupError";
}
