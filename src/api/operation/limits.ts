export const MAX_BODY_BYTES = 1024 * 1024;
export const MAX_TOKENS = 5000;
export const MAX_DEPTH = 15;
export const MAX_COST = 100_000;

/** Validation compares fields of one name, and fragments, in pairs. These keep it from taking seconds. */
export const MAX_FIELD_PAIRS = 50_000;
export const MAX_FRAGMENTS = 150;
