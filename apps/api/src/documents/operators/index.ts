export { operatorParams, operatorRoutes } from "./routes.ts";
export { findOperator, noSuchOperator } from "./service.ts";
export { toAccess } from "./stored.ts";
