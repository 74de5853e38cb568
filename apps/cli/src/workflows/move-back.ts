import { ApiError } from "@headgate/client";
import { listSome } from "@headgate/shared/values";
import { canAsk, confirm } from "../output/confirm.ts";
import { warn } from "../output/print.ts";

/** Saves a blueprint or the settings. If that takes tenants off a rollout's draft it says who, and asks where it can. */
export async function savingShared<T>(save: (query: { moveBack?: "false" }) => Promise<T>): Promise<T> {
  try {
    return await save({ moveBack: "false" });
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "tenants-ahead") throw error;
    const tenants = listSome(error.problem.tenants as string[], 50);
    warn(`Saving moves ${tenants} back from a rollout's draft, which their next plans will undo.`);
    if (canAsk()) await confirm("Save it?");
    return save({});
  }
}
