import { type DocumentNode, GraphQLError, type GraphQLSchema, validate, visit } from "graphql";
import { explainBadLiteral } from "./bad-values.ts";
import { MAX_FIELD_PAIRS, MAX_FRAGMENTS, MAX_LINES, MAX_NAME_LENGTH } from "./limits.ts";
import { codedError, tooComplex } from "./request-error.ts";

export const SKIPPED_SUBSCRIPTION = "A subscription's root field cannot be left out with @skip or @include.";

/** Beyond either of these, errors come without locations, since each would search the whole text for its line. */
const LOCATED = { characters: 64 * 1024, lines: 2000 };

export function requireFewLines(source: string): void {
  if (source.length > MAX_LINES && source.split(/\r\n?|\n/, MAX_LINES + 1).length > MAX_LINES)
    throw tooComplex(`The document has more than ${MAX_LINES} lines. Put long texts in variables.`);
}

/** Everything that is wrong with a document whatever its variables are. */
export function checkDocument(schema: GraphQLSchema, document: DocumentNode): GraphQLError[] {
  const excess = findExcess(document);
  if (excess) return [codedError("TOO_COMPLEX", excess)];
  dropLocationsIfLong(document);
  try {
    return validate(schema, document, undefined, { maxErrors: 10 }).map(
      (error) =>
        explainBadLiteral(document, error) ??
        codedError("GRAPHQL_VALIDATION_FAILED", withoutValue(error.message), error.nodes),
    );
  } catch (error) {
    if (error instanceof RangeError) return [codedError("TOO_COMPLEX", "The document is nested too deeply.")];
    // The rule that a subscription has one root field reads its directives without variables, and throws.
    if (error instanceof GraphQLError)
      return [codedError("GRAPHQL_VALIDATION_FAILED", SKIPPED_SUBSCRIPTION, error.nodes)];
    throw error;
  }
}

function dropLocationsIfLong(document: DocumentNode): void {
  const { end = 0, endToken } = document.loc ?? {};
  if (end <= LOCATED.characters && (endToken?.line ?? 0) <= LOCATED.lines) return;
  visit(document, { enter: (node) => void (node === document || Object.assign(node, { loc: undefined })) });
}

/** The location points at the value, which may be a password. */
function withoutValue(message: string): string {
  return message.replace(/(cannot represent[^:]*|^Expected value of type "[^"]*")[:,].*/s, "$1.");
}

function findExcess(document: DocumentNode): string | null {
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
