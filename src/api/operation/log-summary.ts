import { type FormattedExecutionResult, Kind, type OperationDefinitionNode } from "graphql";
import type { Admitted } from "./operations.ts";

const MAX_NAME_LENGTH = 100;

/** What the log says of an operation. */
export interface Summary {
  operation: string | undefined;
  playerId: number | undefined;
  /** The first error's. */
  code: string | undefined;
  isGameMove: boolean;
}

/** Its own name, or else that of its first field. */
function nameOf({ name, selectionSet }: OperationDefinitionNode): string | undefined {
  return (name ?? selectionSet.selections.find((node) => node.kind === Kind.FIELD)?.name)?.value.slice(
    0,
    MAX_NAME_LENGTH,
  );
}

/** An operation that was refused whole may be known only in part. */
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
