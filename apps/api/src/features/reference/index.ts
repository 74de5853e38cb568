export { describeRoutes } from "./document.ts";
export { serveReference } from "./page.ts";
