export * from "./draft.ts";
export * from "./gate.ts";
export { answersTheSame, heardBy } from "./heard.ts";
export * from "./make.ts";
export * from "./prepare.ts";
export * from "./routes.ts";
export * from "./row.ts";
export * from "./submit.ts";
export * from "./view.ts";
