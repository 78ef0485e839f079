import {
  type DocumentNode,
  type ExecutionResult,
  type FormattedExecutionResult,
  getOperationAST,
  getVariableValues,
  type GraphQLError,
  type GraphQLSchema,
  Kind,
} from "graphql";
import type { Services } from "../../domain/core/scope.ts";
import { type Client, createContext } from "../core/context.ts";
import { explainBadVariable } from "./bad-values.ts";
import { checkDocument } from "./check-document.ts";
import { type Measurable, measureCost } from "./cost.ts";
import { Executor, type Runnable } from "./executor.ts";
import { formatError, type Reporter } from "./format-error.ts";
import { Load } from "./load.ts";
import { codedError, RequestErrors } from "./request-error.ts";

/** Work that is done before the token is checked is charged to the sender's address. */
const NEW_DOCUMENT_COST = 1000;
const REFUSAL_COST = 2000;

export interface OperationRequest {
  document: DocumentNode;
  operationName?: string | null | undefined;
  variables?: Record<string, unknown> | null | undefined;
}

export type Admitted = Runnable;

type Measured = Omit<Admitted, "context">;

interface Checked extends Pick<Measurable, "fragments"> {
  errors: GraphQLError[];
}

/** The one path of every operation, whatever its transport: validate, measure, authenticate, charge, run, mask. */
export class Operations {
  private readonly checked = new WeakMap<DocumentNode, Checked>();

  private readonly executor: Executor;
  readonly load = new Load();

  constructor(
    readonly schema: GraphQLSchema,
    readonly services: Services,
  ) {
    this.executor = new Executor(schema);
  }

  /** Runs a query or a mutation. */
  async run(admitted: Admitted, reporter: Reporter): Promise<FormattedExecutionResult> {
    try {
      return formatResult(await this.load.carry(admitted.cost.points, () => this.execute(admitted)), reporter);
    } catch (error) {
      return formatFailure(error, reporter);
    }
  }

  /** The limits come before the token, so that an operation that breaks one costs no SQL. */
  async admit(request: OperationRequest, client: Client): Promise<Admitted> {
    const { rateLimits } = this.services;
    const guest = `address ${client.address}`;
    if (!this.checked.has(request.document)) await rateLimits.spend("requests", guest, NEW_DOCUMENT_COST);
    let measured: Measured;
    try {
      measured = this.measure(request);
    } catch (error) {
      await rateLimits.spend("requests", guest, REFUSAL_COST);
      throw error;
    }
    const context = await this.load.carry(0, () => createContext(this.services, client));
    const { budget, points } = measured.cost;
    await rateLimits.spend(budget, context.caller ? `player ${context.caller.player.id}` : guest, points);
    return { ...measured, context };
  }

  private measure(request: OperationRequest): Measured {
    const { schema } = this;
    const { document, operationName } = request;
    const { errors, fragments } = this.check(document);
    if (errors.length > 0) throw new RequestErrors(errors);

    const operation = getOperationAST(document, operationName);
    if (!operation) {
      const message = "Set `operationName` to the name of one of the document's operations.";
      throw new RequestErrors([codedError("GRAPHQL_VALIDATION_FAILED", message)]);
    }
    const given = request.variables ?? {};
    const read = getVariableValues(schema, operation.variableDefinitions ?? [], given, { maxErrors: 1 });
    if (read.errors) {
      throw new RequestErrors(
        read.errors.slice(0, 1).map((error) => explainBadVariable(schema, document, operation, error, given)),
      );
    }
    const variables = read.coerced;
    return { document, operation, variables, cost: measureCost({ schema, operation, fragments, variables }) };
  }

  execute(admitted: Admitted, rootValue?: unknown): Promise<ExecutionResult> {
    return Promise.resolve(this.executor.execute(admitted, rootValue));
  }

  private check(document: DocumentNode): Checked {
    let checked = this.checked.get(document);
    if (!checked) {
      const fragments = document.definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
      checked = {
        errors: checkDocument(this.schema, document),
        fragments: new Map(fragments.map((node) => [node.name.value, node])),
      };
      this.checked.set(document, checked);
    }
    return checked;
  }
}

export function formatResult({ data, errors }: ExecutionResult, reporter: Reporter): FormattedExecutionResult {
  return {
    ...(errors && { errors: errors.map((error) => formatError(error, reporter)) }),
    ...(data !== undefined && { data }),
  };
}

export function formatFailure(thrown: unknown, reporter: Reporter): FormattedExecutionResult {
  const errors: readonly unknown[] = thrown instanceof RequestErrors ? thrown.errors : [thrown];
  return { errors: errors.map((error) => formatError(error, reporter)) };
}
