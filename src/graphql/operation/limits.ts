export const MIB = 1024 * 1024;

export const MAX_BODY_BYTES = MIB;
export const MAX_TOKENS = 5000;
export const MAX_DEPTH = 15;
export const MAX_COST = 100_000;
export const MAX_BATCH_SIZE = 50;
/** An alias is repeated in the reply for every object that has the field. */
export const MAX_NAME_LENGTH = 256;
/** Each error finds its location by counting the lines before it. */
export const MAX_LINES = 50_000;

/** Validation compares same-named fields in pairs, and fragments too. These two limits keep it from taking seconds. */
export const MAX_FIELD_PAIRS = 50_000;
export const MAX_FRAGMENTS = 150;

export const MAX_REPLY_BYTES = 16 * MIB;
export const MAX_ERRORS = 1000;
/** This limits the summed cost of one player's subscriptions on one server. */
export const MAX_SUBSCRIBED_COST = 500_000;
