export { operatorParams, operatorRoutes } from "./routes.ts";
export { findOperator } from "./service.ts";
export { toAccess } from "./stored.ts";
