// Short ways to write definitions. `more` holds the keys beside `config`.
export const stream = (name, config = {}, more = {}) => ({ kind: "stream", name, config, ...more });
export const kv = (name, config = {}, more = {}) => ({ kind: "kv", name, config, ...more });
export const objectStore = (name, config = {}, more = {}) => ({ kind: "object-store", name, config, ...more });

const within =
  (kind) =>
  (path, config = {}, more = {}) => {
    const [parent, name] = path.split(".");
    return { kind, stream: parent, name, config, ...more };
  };
/** `path` is STREAM.NAME. */
export const consumer = within("consumer");
export const source = within("source");

/** `path` is BUCKET.KEY. */
export function entry(path, value, more = {}) {
  const [bucket, ...key] = path.split(".");
  return { kind: "kv-entry", bucket, name: key.join("."), config: { value }, ...more };
}

/** The stream S, which stores `s.>`. */
export const S = (config = {}, more = {}) => stream("S", { subjects: ["s.>"], ...config }, more);

export const SECOND = 1_000_000_000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
