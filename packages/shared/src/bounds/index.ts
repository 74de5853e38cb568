export { documentsOverreach } from "./documents.ts";
export { editTapsOthers, planTapsOthers } from "./messages.ts";
export { type Owns, ownerOf } from "./owners.ts";
export { planOverreach } from "./plan.ts";
