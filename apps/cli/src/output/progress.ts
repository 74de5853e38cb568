import { isTerminal, styleOf } from "./style.ts";
import { safeLine } from "./text.ts";

const BAR_WIDTH = 24;
const LOG_EVERY_MS = 10_000;

export interface Progress {
  done: number;
  total: number;
  /** Such as "3/12" or "1.2 GiB of 4 GiB", and what is going on. */
  label: string;
  /** Why nothing moves. A log gets each new cause at once. */
  cause?: string;
}

/** A bar on a terminal. In a log, a line now and then, and nothing for a short run. */
export class ProgressBar {
  readonly #out = process.stderr;
  readonly live = isTerminal(this.#out);
  readonly #began = Date.now();
  #loggedAt = this.#began;
  #cause: string | undefined;

  update({ done, total, label, cause }: Progress): void {
    const seconds = Math.floor((Date.now() - this.#began) / 1000);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const isNews = cause !== undefined && cause !== this.#cause;
    this.#cause = cause;
    this.clear();
    if (isNews) this.#out.write(`${safeLine(cause)}\n`);
    if (this.live) {
      const style = styleOf(this.#out);
      const filled = Math.round(BAR_WIDTH * Math.min(1, total > 0 ? done / total : 0));
      const text = safeLine(label).slice(0, Math.max(0, style.width - BAR_WIDTH - clock.length - 4));
      const bar = style.cyan("█".repeat(filled)) + style.dim("░".repeat(BAR_WIDTH - filled));
      this.#out.write(`${bar} ${style.dim(clock)} ${text}`);
    } else if (Date.now() - this.#loggedAt >= LOG_EVERY_MS) {
      this.#loggedAt = Date.now();
      this.#out.write(`${clock} ${safeLine(label)}\n`);
    }
  }

  clear(): void {
    if (this.live) this.#out.write("\r\x1b[2K");
  }
}
