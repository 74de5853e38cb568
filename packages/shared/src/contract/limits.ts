export const MAX_BODY_BYTES = 10 * 1024 * 1024;
export const MAX_NESTING = 64;
/** For one tenant, after `forEach`. */
export const MAX_RESOURCES = 20_000;
/** All of a tenant's definitions, after `forEach` and expressions, and with the labels that each inherits. */
export const MAX_EXPANDED_BYTES = 16 * 1024 * 1024;
/** In one resource, override or `defaultLabels`, which is read with no pause for other callers. */
export const MAX_EXPRESSION_CHARACTERS = 100_000;
/** Values that a YAML document's aliases may add. */
export const MAX_ALIASED_VALUES = 1_000_000;
/** Errors listed in one answer. */
export const MAX_ISSUES = 200;

/** Of a manifest, blueprint or connection profile. Kept apart from its schema, so that `validate` loads no zod. */
export const DOCUMENT_NAME = /^[A-Za-z0-9][\w.-]{0,99}$/;
