// Loaded into a Headgate. Notes each sync and each rename once the system has done it.
const fs = require("node:fs");

const paths = new Map();
const note = (...words) => fs.appendFileSync(process.env.SYNC_LOG, `${words.join(" ")}\n`);
const { openSync, fsyncSync, open, fsync } = fs;
const promises = { ...fs.promises };

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, path);
  return descriptor;
};
fs.open = (path, ...rest) => {
  const done = rest.pop();
  open(path, ...rest, (error, descriptor) => {
    paths.set(descriptor, path);
    done(error, descriptor);
  });
};
fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  note("sync", paths.get(descriptor));
};
fs.fsync = (descriptor, done) =>
  fsync(descriptor, (error) => {
    note("sync", paths.get(descriptor));
    done(error);
  });
fs.promises.open = async (path, ...rest) => {
  const handle = await promises.open(path, ...rest);
  const sync = handle.sync.bind(handle);
  handle.sync = () => sync().then(() => note("sync", path));
  return handle;
};
fs.promises.writeFile = (path, data, options) =>
  promises.writeFile(path, data, options).then(() => options?.flush && note("sync", path));
fs.promises.rename = (from, to) => promises.rename(from, to).then(() => note("rename", from, to));
require("node:module").syncBuiltinESMExports();
