// An application's side of a bucket, through the official client.
import { Kvm } from "@nats-io/kv";

export const bucketOf = ({ account }, name = "flags") => new Kvm(account.js).open(name, { allow_direct: false });

export async function valueAt(scene, key, name = "flags") {
  const found = await (await bucketOf(scene, name)).get(key);
  return found?.operation === "PUT" ? found.string() : null;
}

export const put = async (scene, key, value) => (await bucketOf(scene)).put(key, value);
