export { documentsOverreach } from "./documents.ts";
export { type Owns, ownerOf } from "./owners.ts";
export { planOverreach } from "./plan.ts";
