import {
  type DocumentNode,
  execute,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationDefinitionNode,
  OperationTypeNode,
} from "graphql";
import { type CompiledQuery, compileQuery, isCompiledQuery } from "graphql-jit";
import { LRUCache } from "lru-cache";
import type { Context } from "../core/context.ts";
import type { Cost } from "./cost.ts";

/** Compiling costs about as much as this many runs. */
export const RUNS_BEFORE_COMPILING = 5;
const MAX_COMPILED = 200;
/** Code grows with the selections, once fragments are spread out. */
const MAX_SELECTIONS = 500;
/** A compiled operation keeps its whole document alive. */
const MAX_DOCUMENT_LENGTH = 4000;

export interface Runnable {
  document: DocumentNode;
  operation: OperationDefinitionNode;
  /** As graphql-js has read them, since graphql-jit alone does not fill in an input's defaults. */
  variables: Record<string, unknown>;
  cost: Cost;
  context: Context;
}

/** Runs an operation with graphql-js, and one that keeps coming as compiled code, which is many times faster. */
export class Executor {
  private readonly runs = new WeakMap<OperationDefinitionNode, number>();
  private readonly compiled = new LRUCache<OperationDefinitionNode, CompiledQuery>({ max: MAX_COMPILED });

  constructor(private readonly schema: GraphQLSchema) {}

  execute(runnable: Runnable, rootValue?: unknown): ExecutionResult | Promise<ExecutionResult> {
    const { document, operation, variables, context } = runnable;
    const compiled = this.compiled.get(operation) ?? this.compileIfDue(runnable);
    if (compiled) return compiled.query(rootValue, context, variables);
    const operationName = operation.name?.value;
    return execute({
      schema: this.schema,
      document,
      operationName,
      variableValues: variables,
      contextValue: context,
      rootValue,
    });
  }

  private compileIfDue({ document, operation, cost }: Runnable): CompiledQuery | null {
    const runs = (this.runs.get(operation) ?? 0) + 1;
    this.runs.set(operation, runs % (RUNS_BEFORE_COMPILING + 1));
    if (runs <= RUNS_BEFORE_COMPILING || cost.selections > MAX_SELECTIONS) return null;
    if ((document.loc?.end ?? 0) > MAX_DOCUMENT_LENGTH) return null;
    // graphql-jit goes on to a mutation's next field after one has failed, and differs on @skip and `__proto__`.
    const isSerial = operation.operation === OperationTypeNode.MUTATION && cost.roots > 1;
    if (isSerial || !cost.isPlain) return null;
    const compiled = compileQuery(this.schema, document, operation.name?.value, {
      disablingCapturingStackErrors: true,
    });
    if (!isCompiledQuery(compiled)) return null;
    this.compiled.set(operation, compiled);
    return compiled;
  }
}
