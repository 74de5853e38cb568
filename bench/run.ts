// `npm run bench` runs every benchmark; `npm run bench -- fleet cli` runs those two.
import { cpus, totalmem } from "node:os";

const ALL = [
  "tenant",
  "entries",
  "consumers",
  "fleet",
  "operator-fleet",
  "scale",
  "idle",
  "health",
  "policies",
  "accounts",
  "folder",
  "isolation",
  "snapshots",
  "recovery",
  "moves",
  "limits",
  "console",
  "cli",
];
const chosen = process.argv.slice(2).filter((name) => name !== "--");
const unknown = chosen.find((name) => !ALL.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose among ${ALL.join(", ")}.`);
  process.exit(1);
}

console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
for (const name of chosen.length > 0 ? chosen : ALL) {
  console.log(`\n# ${name}`);
  await (await import(`./${name}.ts`)).run?.();
}
process.exit(0);
