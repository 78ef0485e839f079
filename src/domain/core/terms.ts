import { raw, type Sql } from "../../db/sql.ts";

/** A statement's values, as the JSON list that `readingTerms` expects in `key.terms`. */
export function termsOf({ values }: Sql): string {
  return JSON.stringify(values);
}

/**
 * The same SQL with no values of its own, so that one run can serve any number of keys.
 * Each value arrives as text or as a list of texts, so the SQL must cast any other kind.
 */
export function readingTerms({ strings, values }: Sql): Sql {
  const terms = values.map((value, at) =>
    Array.isArray(value) ? `array(SELECT jsonb_array_elements_text(key.terms -> ${at}))` : `(key.terms ->> ${at})`,
  );
  return raw(strings.map((part, at) => part + (terms[at] ?? "")).join(""));
}
