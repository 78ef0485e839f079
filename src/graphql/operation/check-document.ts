import {
  GraphQLError,
  OperationTypeNode,
  SingleFieldSubscriptionsRule,
  validate,
  visit,
  type DocumentNode,
  type GraphQLSchema,
} from "graphql";
import { explainBadLiteral } from "./bad-values.ts";
import { MAX_FIELD_PAIRS, MAX_FRAGMENTS, MAX_LINES, MAX_NAME_LENGTH } from "./limits.ts";
import { codedError, refusalAt, RequestErrors, tooComplex } from "./request-error.ts";

export const SKIPPED_SUBSCRIPTION = "A subscription's root field cannot be left out with @skip or @include.";

export const VALIDATION_OPTIONS = { maxErrors: 10 };

/** Errors in a longer document have no locations, since finding each error's line scans the whole text. */
const MAX_LOCATED = { characters: 64 * 1024, lines: 2000 };

export function requireFewLines(source: string): void {
  if (source.length > MAX_LINES && source.split(/\r\n?|\n/, MAX_LINES + 1).length > MAX_LINES)
    throw tooComplex(
      "DOCUMENT_TOO_LARGE",
      `The document has more than ${MAX_LINES} lines. Put long texts in variables.`,
    );
}

/** Refuses a document on which validation would take seconds, or would throw. */
export function requireSafeToValidate(schema: GraphQLSchema, document: DocumentNode): void {
  const excess = findExceededLimit(document);
  if (excess) throw new RequestErrors([refusalAt(tooComplex("DOCUMENT_TOO_LARGE", excess))]);
  if (!document.definitions.some((node) => "operation" in node && node.operation === OperationTypeNode.SUBSCRIPTION))
    return;
  try {
    validate(schema, document, [SingleFieldSubscriptionsRule], { maxErrors: 0 });
  } catch (error) {
    // This rule evaluates @skip and @include without variables, and throws when they use one.
    if (!(error instanceof GraphQLError)) throw error;
    throw new RequestErrors([codedError("GRAPHQL_VALIDATION_FAILED", SKIPPED_SUBSCRIPTION, error.nodes)]);
  }
}

/** Gives each error of graphql-js's validation our code and wording. */
export function explainValidationErrors(document: DocumentNode, errors: readonly GraphQLError[]): GraphQLError[] {
  return errors.map(
    (error) =>
      explainBadLiteral(document, error) ??
      codedError("GRAPHQL_VALIDATION_FAILED", withoutValue(error.message), error.nodes),
  );
}

/** Call this before validating, since an error computes its location when it is created. */
export function dropLocationsIfLong(document: DocumentNode): void {
  const { end = 0, endToken } = document.loc ?? {};
  if (end <= MAX_LOCATED.characters && (endToken?.line ?? 0) <= MAX_LOCATED.lines) return;
  visit(document, { enter: (node) => void (node === document || Object.assign(node, { loc: undefined })) });
}

/** Removes the quoted value, which may be a password. The error's location still points at it. */
function withoutValue(message: string): string {
  return message.replace(/(cannot represent[^:]*|^Expected value of type "[^"]*")[:,].*/s, "$1.");
}

function findExceededLimit(document: DocumentNode): string | null {
  const seen = new Map<string, number>();
  let pairs = 0;
  let fragments = 0;
  let longestName = 0;
  const noteName = ({ value }: { value: string }): void => void (longestName = Math.max(longestName, value.length));
  visit(document, {
    Name: noteName,
    EnumValue: noteName,
    FragmentDefinition: () => void fragments++,
    Field({ alias, name, arguments: args }) {
      const key = (alias ?? name).value;
      const earlier = seen.get(key) ?? 0;
      // Arguments are compared by printing them, which is far slower than comparing names.
      pairs += earlier * (args?.length ? 10 : 1);
      seen.set(key, earlier + 1);
    },
  });
  if (longestName > MAX_NAME_LENGTH) return `A name or an alias has more than ${MAX_NAME_LENGTH} characters.`;
  if (fragments > MAX_FRAGMENTS) return `The document has more than ${MAX_FRAGMENTS} fragments. Split it up.`;
  return pairs > MAX_FIELD_PAIRS ? "The document repeats the same fields hundreds of times. Use a fragment." : null;
}
