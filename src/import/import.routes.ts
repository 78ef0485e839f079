import { difference } from "es-toolkit";
import type { FastifyInstance, FastifyReply } from "fastify";
import { z } from "zod";
import { clip } from "../common/clip.ts";
import { badInput, conflict } from "../common/errors.ts";
import { between, filled, line, parseInput } from "../common/input.ts";
import { Quota } from "../common/quota.ts";
import { budgetsOf } from "../domain/core/rate-limits.ts";
import { actorOf, playerSender, requireAdmin, type Scope } from "../domain/core/scope.ts";
import { MAX_CAPACITY } from "../domain/sessions/session-facts.ts";
import type { Operations } from "../graphql/operation/operations.ts";
import { clientOf } from "../server/client.ts";
import { addFileRoute, holdBytes, type FileRequest } from "../server/file-route.ts";
import { importCalendar } from "./calendar/import-calendar.ts";
import { importGames, requireNoRunningImport } from "./import-games.ts";
import { importInvitations } from "./import-invitations.ts";
import { importPlays } from "./import-plays.ts";
import { importShelf } from "./import-shelf.ts";
import { MAX_FILE_BYTES, MAX_MEMBER_FILE_BYTES, requireAtMost } from "./limits.ts";
import { DATE_ORDERS } from "./plays/log-dates.ts";

const flag = z.preprocess(String, z.stringbool("must be true or false")).optional();
const word = z.preprocess(String, filled(line(250))).optional();
const digits = z.preprocess(String, z.string().regex(/^\d{1,9}$/, "must be a whole number"));
const capacity = digits.transform(Number).pipe(between(1, MAX_CAPACITY)).optional();

/** An unknown parameter is refused, because ignoring a misspelt `dryRun` would store the file. */
function parseQuery<Shape extends z.ZodRawShape>(parameters: Shape, query: object): z.output<z.ZodObject<Shape>> {
  const names = ["into", ...Object.keys(parameters)];
  const [unknown] = difference(Object.keys(query), names);
  if (unknown !== undefined) throw badInput(clip(unknown, 40), `is not one of the parameters ${names.join(", ")}`);
  return parseInput(z.object(parameters), query);
}

const list = z.preprocess((entries) => [entries].flat(), z.array(z.string())).optional();

const forTable = { dryRun: flag, encoding: word, map: list, header: flag, sheet: word };
const forShelf = { ...forTable, match: list, ownedOnly: flag };
const forPlays = {
  ...forTable,
  match: list,
  addRepeats: flag,
  dateOrder: z.enum(DATE_ORDERS, `must be one of ${DATE_ORDERS.join(", ")}`).optional(),
};

const TARGETS = {
  catalogue: (scope, file, query) => importGames(scope, file, parseQuery({ ...forShelf, fillUnknown: flag }, query)),
  shelf: (scope, file, query) => importShelf(scope, file, parseQuery(forShelf, query)),
  plays: (scope, file, query) => importPlays(scope, file, parseQuery(forPlays, query)),
  sessions: (scope, file, query) =>
    importCalendar(scope, file, parseQuery({ dryRun: flag, encoding: word, capacity }, query)),
  invitations: (scope, file, query, origin) => importInvitations(scope, file, parseQuery(forTable, query), origin),
} satisfies Record<string, (scope: Scope, file: Buffer, query: object, origin: string) => Promise<object>>;

const TARGET_NAMES = Object.keys(TARGETS) as (keyof typeof TARGETS)[];

const target = z.object({
  into: z.enum(TARGET_NAMES, `must be one of ${TARGET_NAMES.join(", ")}`).default("catalogue"),
});

export const IMPORT_BUDGETS = budgetsOf({
  importsOfPlayer: { points: 100, seconds: 3600, isShared: true, what: "imports and previews" },
});

export function addImportRoutes(server: FastifyInstance, { services }: Operations): void {
  /** Counts the bytes of the members' files that are arriving or waiting for their turn. */
  const uploads = new Quota<number>(MAX_MEMBER_FILE_BYTES, 8 * MAX_MEMBER_FILE_BYTES);

  async function admit(scope: Scope, request: FileRequest, reply: FastifyReply): Promise<void> {
    const actor = actorOf(scope);
    const { into } = parseInput(target, request.query);
    if (into !== "shelf" && into !== "plays") requireAdmin(actor);
    if (into === "catalogue") return requireNoRunningImport(services);
    if (request.headers["transfer-encoding"]) throw badInput("Content-Length", "must be given");
    const bytes = Number(request.headers["content-length"] ?? 0);
    requireAtMost(MAX_MEMBER_FILE_BYTES, bytes, "bytes");
    await services.rateLimits.spend(IMPORT_BUDGETS.importsOfPlayer, playerSender(actor.id));
    if (!holdBytes(uploads, scope, bytes, reply))
      throw conflict("IMPORT_RUNNING", "Other imports are waiting. Try again in a moment.");
  }

  addFileRoute(server, services, {
    method: "POST",
    url: "/import",
    bodyLimit: MAX_FILE_BYTES,
    admit,
    handle: (scope, file, request) =>
      TARGETS[parseInput(target, request.query).into](scope, file, request.query, clientOf(request).origin),
  });
}
