export { type Binary, type FindOptions, findNatsServer, natsServerAt, SERIES, type Series } from "./find.ts";
export { freePort } from "./ports.ts";
export { NatsServer, type ServerConfig, type ServerOptions, startNatsServer } from "./server.ts";
