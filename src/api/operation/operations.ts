import type { DocumentNode, ExecutionResult, FormattedExecutionResult, GraphQLSchema } from "graphql";
import type { Services } from "../../domain/core/scope.ts";
import { type Client, type Context, createContext } from "../core/context.ts";
import { withPacedLists } from "../core/pace-lists.ts";
import { requireFewLines } from "./check-document.ts";
import { createDocumentCache, documentKey, parseDocument } from "./document-cache.ts";
import { Executor } from "./executor.ts";
import type { Reporter } from "./format-error.ts";
import { formatFailure, formatResult } from "./format-result.ts";
import { Load } from "./load.ts";
import { measure, type Measured, type OperationRequest } from "./measure.ts";
import { Senders } from "./senders.ts";
import { createShares, type Shares } from "./shares.ts";

const NEW_DOCUMENT_COST = 1000;
const REFUSAL_COST = 2000;
/** A cheaper operation blocks the process so briefly that pauses would only slow it down. */
const PACED_COST = 5000;

export interface Admitted extends Measured {
  context: Context;
  /** Whom its running is charged to, now that the token has been checked. */
  sender: string;
}

/**
 * The one path of every operation, whatever its transport: validate, measure, authenticate, charge, run, mask.
 * Until the token is checked, work is charged to the `sender` that `senders.identify` gave.
 */
export class Operations {
  readonly documents = createDocumentCache();
  readonly load = new Load();
  readonly shares: Shares;
  readonly senders: Senders;
  private readonly executor: Executor;

  constructor(
    readonly schema: GraphQLSchema,
    readonly services: Services,
  ) {
    this.executor = new Executor(schema);
    this.shares = createShares(services.rateLimits.isOn);
    this.senders = new Senders(services, this.shares);
  }

  /** Call it before a document is parsed. */
  async chargeIfNew(source: string, sender: string): Promise<void> {
    if (this.documents.has(documentKey(source))) return;
    await this.services.rateLimits.spend("documents", sender, NEW_DOCUMENT_COST);
    requireFewLines(source);
  }

  chargeRefusal(sender: string): Promise<void> {
    return this.services.rateLimits.spend("documents", sender, REFUSAL_COST);
  }

  /** For transports other than HTTP, where Apollo parses. */
  async parse(source: string, sender: string): Promise<DocumentNode> {
    await this.chargeIfNew(source, sender);
    return this.read(sender, () => parseDocument(this.documents, source));
  }

  /** The limits come before the token, so that an operation that breaks one costs no SQL. */
  async admit(request: OperationRequest, client: Client, likelySender: string): Promise<Admitted> {
    const measured = await this.read(likelySender, () => measure(this.schema, request));
    const context = await this.load.carry(0, () => createContext(this.services, client));
    const sender = this.senders.confirm(likelySender, client, context.caller);
    await this.services.rateLimits.spend(measured.cost.budget, sender, measured.cost.points);
    return { ...measured, context, sender };
  }

  /** Runs a query or a mutation. */
  async run(admitted: Admitted, reporter: Reporter): Promise<FormattedExecutionResult> {
    const { cost, sender, operation } = admitted;
    try {
      return await this.shares[cost.budget].run(sender, cost.points, async () =>
        formatResult(await this.load.carry(cost.points, () => this.execute(admitted)), operation.operation, reporter),
      );
    } catch (error) {
      return formatFailure(error, reporter);
    }
  }

  execute(admitted: Admitted, rootValue?: unknown): Promise<ExecutionResult> {
    const execute = (): Promise<ExecutionResult> => Promise.resolve(this.executor.execute(admitted, rootValue));
    const isPaced = admitted.cost.points > PACED_COST && this.services.rateLimits.isOn;
    return isPaced ? withPacedLists(admitted.context, execute) : execute();
  }

  private async read<Result>(sender: string, work: () => Result): Promise<Result> {
    try {
      return await this.shares.reading.run(sender, 1, work);
    } catch (error) {
      await this.chargeRefusal(sender);
      throw error;
    }
  }
}
