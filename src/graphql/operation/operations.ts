import { OperationTypeNode, type DocumentNode, type ExecutionResult, type GraphQLSchema } from "graphql";
import { API_BUDGETS } from "../../domain/core/rate-limits.ts";
import type { Services } from "../../domain/core/services.ts";
import { committedIn } from "../commits.ts";
import { identifyCaller, type Context } from "../context.ts";
import { replyOnce } from "../idempotency/reply-once.ts";
import { withPacedLists } from "../pace-lists.ts";
import type { Charge } from "./charges.ts";
import { requireFewLines } from "./check-document.ts";
import { createDocumentCache, createPersistedQueries, documentKey, parseAndValidate } from "./documents.ts";
import { Executor } from "./executor.ts";
import { measure, type Measured, type OperationRequest } from "./measure.ts";
import { OverloadGuard } from "./overload.ts";
import { failureOf, limitResult } from "./results.ts";
import { Senders } from "./senders.ts";
import { createShares, type Shares } from "./shares.ts";

const NEW_DOCUMENT_COST = 1000;
const REFUSAL_COST = 2000;
/** A cheaper operation blocks the process so briefly that pauses would only slow it down. */
const PACED_COST = 5000;

export interface Admitted extends Measured {
  context: Context;
  /** The operation is charged to this player or address, now that the token has been checked. */
  sender: string;
}

/**
 * Every transport takes an operation through these steps: check the document, measure, authenticate, charge and run.
 * Until the token is checked, work is charged to the `sender` that `senders.identify` gave.
 */
export class Operations {
  readonly documents = createDocumentCache();
  readonly persistedQueries = createPersistedQueries();
  readonly overload = new OverloadGuard();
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

  /** Returns the document if it is known to be valid. Otherwise it charges for reading a new one. */
  async findCachedOrCharge(source: string, sender: string): Promise<DocumentNode | undefined> {
    const cached = this.documents.get(documentKey(source));
    if (cached) return cached;
    await this.services.rateLimits.spend(API_BUDGETS.documents, sender, NEW_DOCUMENT_COST);
    requireFewLines(source);
    return undefined;
  }

  chargeRefusal(sender: string): Promise<void> {
    return this.services.rateLimits.spend(API_BUDGETS.documents, sender, REFUSAL_COST);
  }

  /** Parses and validates for batches and streams. For a plain request, Apollo does it. */
  async validDocument(source: string, sender: string): Promise<DocumentNode> {
    const cached = await this.findCachedOrCharge(source, sender);
    if (cached) return cached;
    const document = await this.withinParsingShare(sender, () => parseAndValidate(this.schema, source));
    this.documents.set(documentKey(source), document);
    return document;
  }

  /** Puts the caller into the context. The limits come first, so that an operation that breaks one costs no SQL. */
  async admit(request: OperationRequest, context: Context, likelySender: string): Promise<Admitted> {
    const measured = await this.measure(request, likelySender);
    return { ...measured, context, sender: await this.authenticateAndCharge(measured.cost, context, likelySender) };
  }

  measure(request: OperationRequest, sender: string): Promise<Measured> {
    return this.withinParsingShare(sender, () => measure(this.schema, request));
  }

  /** Returns the sender who was charged. */
  async authenticateAndCharge(cost: Charge, context: Context, likelySender: string): Promise<string> {
    await this.overload.run(0, () => identifyCaller(context));
    const sender = this.senders.confirm(likelySender, context.client, context.caller);
    if (!context.batch) await this.services.rateLimits.spend(API_BUDGETS[cost.budget], sender, cost.points);
    return sender;
  }

  /** Runs a query or a mutation. The result's errors have yet to be masked. */
  async run(admitted: Admitted): Promise<ExecutionResult> {
    const { cost, sender, context, operation } = admitted;
    const result = await this.runWithinShares(admitted);
    const standing = await this.services.rateLimits.standing(API_BUDGETS[cost.budget], sender);
    const hasFailedMutation = result.errors && operation.operation === OperationTypeNode.MUTATION;
    const committed = hasFailedMutation && { committed: await committedIn(context) };
    return { ...result, extensions: { cost: { points: cost.points, ...standing }, ...committed } };
  }

  private async runWithinShares(admitted: Admitted): Promise<ExecutionResult> {
    const { cost, sender, operation } = admitted;
    const execute = async (): Promise<ExecutionResult> =>
      limitResult(await this.execute(admitted), operation.operation);
    try {
      return await this.shares[cost.budget].run(sender, cost.points, () =>
        this.overload.run(cost.points, () => replyOnce(admitted, execute)),
      );
    } catch (error) {
      return failureOf(error);
    }
  }

  execute(admitted: Admitted, rootValue?: unknown): Promise<ExecutionResult> {
    const execute = (): Promise<ExecutionResult> => Promise.resolve(this.executor.execute(admitted, rootValue));
    const isPaced = admitted.cost.points > PACED_COST && this.services.rateLimits.isOn;
    return isPaced ? withPacedLists(admitted.context, execute) : execute();
  }

  /** Runs blocking work within the sender's share of the processor, and charges the sender if it throws. */
  private async withinParsingShare<Result>(sender: string, work: () => Result): Promise<Result> {
    try {
      return await this.shares.parsing.run(sender, 1, work);
    } catch (error) {
      await this.chargeRefusal(sender);
      throw error;
    }
  }
}
