import { type DocumentNode, type GraphQLError, type GraphQLSchema, validate, visit } from "graphql";
import { explainBadLiteral } from "./bad-values.ts";
import { MAX_FIELD_PAIRS, MAX_FRAGMENTS } from "./limits.ts";
import { codedError } from "./request-error.ts";

/** Everything that is wrong with a document whatever its variables are. */
export function checkDocument(schema: GraphQLSchema, document: DocumentNode): GraphQLError[] {
  const excess = findExcess(document);
  if (excess) return [codedError("TOO_COMPLEX", excess)];
  try {
    return validate(schema, document, undefined, { maxErrors: 10 }).map(
      (error) =>
        explainBadLiteral(document, error) ??
        codedError("GRAPHQL_VALIDATION_FAILED", withoutValue(error.message), error.nodes),
    );
  } catch (error) {
    if (error instanceof RangeError) return [codedError("TOO_COMPLEX", "The document is nested too deeply.")];
    throw error;
  }
}

/** The location points at the value, which may be a password. */
function withoutValue(message: string): string {
  return message.replace(/(cannot represent[^:]*|^Expected value of type "[^"]*")[:,].*/s, "$1.");
}

function findExcess(document: DocumentNode): string | null {
  const seen = new Map<string, number>();
  let pairs = 0;
  let fragments = 0;
  visit(document, {
    FragmentDefinition: () => void fragments++,
    Field({ alias, name, arguments: args }) {
      const key = (alias ?? name).value;
      const earlier = seen.get(key) ?? 0;
      // Arguments are compared by printing them, which is far slower than comparing names.
      pairs += earlier * (args?.length ? 10 : 1);
      seen.set(key, earlier + 1);
    },
  });
  if (fragments > MAX_FRAGMENTS) return `The document has more than ${MAX_FRAGMENTS} fragments. Split it up.`;
  return pairs > MAX_FIELD_PAIRS ? "The document repeats the same fields hundreds of times. Use a fragment." : null;
}
