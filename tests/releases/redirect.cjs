// Loaded into a Headgate. A stored plan holds for one address, so the samples' is led to the test's own server.
const { Socket } = require("node:net");

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [options] = args.flat();
  if (Number(options?.port) === 14222) options.port = Number(process.env.SAMPLE_NATS_PORT);
  return connect.apply(this, args);
};
