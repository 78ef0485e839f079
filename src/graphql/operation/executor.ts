import {
  execute,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from "graphql";
import { LRUCache } from "lru-cache";
import { compile, type Compiled } from "./compile.ts";
import type { Cost } from "./cost.ts";

/** Compiling takes about as long as this many runs. */
export const RUNS_BEFORE_COMPILING = 5;
const MAX_COMPILED = 200;
/** Compiled code grows with the number of selections, counted after fragments are expanded. */
const MAX_SELECTIONS = 500;
/** A compiled operation keeps its whole document alive. */
const MAX_DOCUMENT_LENGTH = 4000;
/** Compiling blocks the process, so after each compile no other starts for this many times its duration. */
const PAUSE_AFTER_COMPILING = 20;

export interface Runnable {
  document: DocumentNode;
  operation: OperationDefinitionNode;
  /** These were coerced when the cost was measured. */
  variables: Record<string, unknown>;
  cost: Cost;
  context: unknown;
}

/** Runs operations with graphql-js, and compiles those that are sent repeatedly with graphql-jit, which is faster. */
export class Executor {
  private readonly runs = new WeakMap<OperationDefinitionNode, number>();
  private readonly uncompilable = new WeakSet<OperationDefinitionNode>();
  private readonly compiled = new LRUCache<OperationDefinitionNode, Compiled>({ max: MAX_COMPILED });
  private readonly sampleField: { resolve?: unknown };
  private pausedUntil = 0;
  private sampleResolver: unknown;

  constructor(private readonly schema: GraphQLSchema) {
    this.sampleField = Object.values(schema.getQueryType()?.getFields() ?? {})[0] ?? {};
  }

  execute(runnable: Runnable, rootValue?: unknown): ExecutionResult | Promise<ExecutionResult> {
    const { document, operation, variables, context } = runnable;
    this.forgetIfResolversChanged();
    const compiled = this.compiled.get(operation) ?? this.compileIfDue(runnable);
    if (compiled) return compiled(rootValue, context, variables);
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

  /**
   * Apollo wraps every resolver when a plugin first uses `willResolveField`. Code compiled earlier would skip the
   * wrappers.
   */
  private forgetIfResolversChanged(): void {
    const { resolve } = this.sampleField;
    if (resolve !== this.sampleResolver) this.compiled.clear();
    this.sampleResolver = resolve;
  }

  private compileIfDue({ document, operation, cost }: Runnable): Compiled | null {
    if (this.uncompilable.has(operation)) return null;
    const runs = (this.runs.get(operation) ?? 0) + 1;
    this.runs.set(operation, runs);
    const startedAt = performance.now();
    if (runs <= RUNS_BEFORE_COMPILING || startedAt < this.pausedUntil) return null;

    const isSmall = cost.selections <= MAX_SELECTIONS && (document.loc?.end ?? 0) <= MAX_DOCUMENT_LENGTH;
    const compiled = isSmall ? compile(this.schema, document, operation) : null;
    this.pausedUntil = performance.now() + PAUSE_AFTER_COMPILING * (performance.now() - startedAt);
    this.runs.delete(operation);
    if (compiled) this.compiled.set(operation, compiled);
    else this.uncompilable.add(operation);
    return compiled;
  }
}
