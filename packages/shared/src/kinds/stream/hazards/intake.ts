import { textsIn } from "../../../fields/index.ts";
import { coversAll, equal, formatSize, type Int, listSome } from "../../../values/index.ts";
import { originsOf } from "../behaviour.ts";
import { isParked } from "../intake.ts";
import { atMost, type Edit, isLowered } from "./loss.ts";
import { Readers } from "./readers.ts";

/** A change to what a stream takes in. A publisher that is refused knows it, so only a silent drop is a loss. */
export function assessIntake({ item, found, before, after, inventory, findings }: Edit): void {
  const drops = (detail: string) =>
    findings.risk(item, { code: "data-loss", affects: ["later"], ...atMost(0), detail });

  const givenUp = textsIn(before.subjects).filter((subject) => !coversAll(textsIn(after.subjects), [subject]));
  if (givenUp.length > 0 && !isParked(before)) {
    findings.warn(
      item,
      "subjects-dropped",
      `${item.address} stops storing ${listSome(givenUp)}. Its stored messages stay; publishers get no answer unless another stream takes the subject.`,
    );
  }
  if (originsOf(after).length > 0 && isLowered(before, after, "max_msg_size"))
    drops(`With max_msg_size at ${formatSize(after.max_msg_size as Int)}, it leaves out its origins' larger messages.`);

  const renames = (config: typeof before) => [
    config.subject_transform ?? null,
    ...originsOf(config).flatMap(({ subject_transforms: transforms }) => transforms ?? []),
  ];
  if (before.retention !== "interest" || equal(renames(before), renames(after)) || isParked(before)) return;
  const readers = Readers.of(found, item, inventory);
  if (readers?.consumers.size && readers.unread(readers.arriving([">"])).length > 0)
    drops("New messages are stored under other subjects, and an interest stream drops those that no consumer reads.");
}
