// Loaded into a Headgate. On SIGUSR2 it prints the most CPU time that its main thread has spent between two turns of
// the event loop since it last did. Unlike a wait, that hardly depends on what else the machine is doing. Linux only.
const { readFileSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  const cpuMs = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "latin1"), 10) / 1e6;
  let [last, longest] = [cpuMs(), 0];
  setInterval(() => {
    const now = cpuMs();
    [last, longest] = [now, Math.max(longest, now - last)];
  }, 2).unref();
  process.on("SIGUSR2", () => {
    console.log(`longest block: ${Math.round(longest)}`);
    longest = 0;
  });
}
