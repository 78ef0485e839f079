import { Kind, type FormattedExecutionResult, type OperationDefinitionNode } from "graphql";
import type { Admitted } from "./operations.ts";

const MAX_NAME_LENGTH = 100;

/** Holds what the log records about an operation. */
export interface Summary {
  operation: string | undefined;
  playerId: number | undefined;
  /** This is the code of the first error. */
  code: string | undefined;
  isGameMove: boolean;
}

/** Returns the operation's name, or else the name of its first field. */
function nameOf({ name, selectionSet }: OperationDefinitionNode): string | undefined {
  return (name ?? selectionSet.selections.find((node) => node.kind === Kind.FIELD)?.name)?.value.slice(
    0,
    MAX_NAME_LENGTH,
  );
}

/** For a refused operation, the document, the caller or the cost may be unknown. */
export function summarize(
  { operation, context, cost }: Partial<Admitted>,
  { errors }: FormattedExecutionResult,
): Summary {
  return {
    operation: operation && nameOf(operation),
    playerId: context?.caller?.player.id,
    code: errors?.[0]?.extensions?.code as string | undefined,
    isGameMove: cost?.budget === "moves",
  };
}
