import { GraphQLError, type ASTNode } from "graphql";
import { Refusal } from "../../common/errors.ts";
import { MAX_TOKENS } from "./limits.ts";

/** Refuses a whole operation before any of it runs. */
export class RequestErrors extends Error {
  constructor(readonly errors: readonly GraphQLError[]) {
    super("The operation was refused.");
  }
}

export function codedError(code: string, message: string, nodes?: readonly ASTNode[]): GraphQLError {
  return new GraphQLError(message, { nodes: nodes ?? null, extensions: { code } });
}

export function refusalAt(refusal: Refusal, node?: ASTNode): GraphQLError {
  return new GraphQLError(refusal.message, { nodes: node ?? null, originalError: refusal });
}

export function tooComplex(reason: string, message: string): Refusal {
  return new Refusal("TOO_COMPLEX", reason, message);
}

/** The parser reports the token limit and a stack overflow as syntax errors. Both become TOO_COMPLEX. */
export function explainParseError({ message, source, positions }: GraphQLError): GraphQLError {
  if (!/^Syntax Error: Document contains more|^Maximum call stack/.test(message)) {
    return new GraphQLError(message, { source, positions, extensions: { code: "GRAPHQL_PARSE_FAILED" } });
  }
  return refusalAt(
    tooComplex(
      "DOCUMENT_TOO_LARGE",
      `The document has more than ${MAX_TOKENS} tokens or is nested too deeply. Split it up.`,
    ),
  );
}
