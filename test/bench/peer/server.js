// PostGraphile, set up for speed with every advantage that Guildhall gives itself.
import { hash } from "node:crypto";
import { createServer } from "node:http";
import DataLoader from "dataloader";
import pg from "pg";
import { postgraphile } from "postgraphile";
import { makePgService } from "postgraphile/adaptors/pg";
import { TYPES } from "postgraphile/@dataplan/pg";
import { connection, context, lambda } from "postgraphile/grafast";
import { grafserv } from "postgraphile/grafserv/node";
import { PostGraphileAmberPreset } from "postgraphile/presets/amber";
import { extendSchema } from "postgraphile/utils";
import { tuneHeapForServing } from "../../../dist/cli/tune-heap.js";
import { applySessionSettings } from "../../../dist/db/postgres/session-settings.js";

tuneHeapForServing({ isEmbedded: false });
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10, onConnect: applySessionSettings });

// Genres are kept in memory, as Guildhall keeps them.
const { rows: genres } = await pool.query(`SELECT id, name FROM genres ORDER BY "nameKey"`);
const genresOf = (ids) => genres.filter(({ id }) => ids.includes(id));

// Concurrent requests share the statement that checks their tokens, and nothing is cached, as in Guildhall.
const playerIdByTokenHash = new DataLoader(
  async (hashes) => {
    const { rows } = await pool.query({
      name: "tokens",
      text: `SELECT hash, "playerId" FROM tokens JOIN players p ON p.id = "playerId"
        WHERE hash = ANY((SELECT $1::text[])::text[]) AND ("expiresAt" IS NULL OR "expiresAt" > now())`,
      values: [hashes],
    });
    return hashes.map((wanted) => rows.find((row) => row.hash === wanted)?.playerId ?? new Error("UNAUTHENTICATED"));
  },
  { cache: false, batchScheduleFn: setImmediate },
);

const ClubPlugin = extendSchema(({ pgResources }) => {
  const viewer = () => ({ step: context().get("viewer"), pgCodec: TYPES.int });
  const id = (args) => ({ step: args.getRaw("id"), pgCodec: TYPES.int });
  const code = (args) => ({ step: args.getRaw("inviteCode"), pgCodec: TYPES.text });
  return {
    typeDefs: `
      type GenreName { name: String! }
      extend type Game { genres: [GenreName!]! }
      extend type Query { comingSessions: SessionConnection }
      extend type Mutation { joinWaitlist(id: Int!, inviteCode: String): Session, leaveSession(id: Int!): Session }`,
    objects: {
      Game: { plans: { genres: ($game) => lambda($game.get("genreIds"), genresOf, true) } },
      Query: { plans: { comingSessions: () => connection(pgResources.peer_coming_sessions.execute([viewer()])) } },
      Mutation: {
        plans: {
          joinWaitlist: (_, args) =>
            pgResources.peer_join_waitlist.execute([id(args), viewer(), code(args)], "mutation"),
          leaveSession: (_, args) => pgResources.peer_leave_session.execute([id(args), viewer()], "mutation"),
        },
      },
    },
  };
});

const instance = postgraphile({
  extends: [PostGraphileAmberPreset],
  plugins: [ClubPlugin],
  // The first would hide conditions on any column that does not lead an index. The others add what is never asked for.
  disablePlugins: ["PgIndexBehaviorsPlugin", "PgMutationCreatePlugin", "PgMutationUpdateDeletePlugin"],
  pgServices: [makePgService({ pool, schemas: ["public", "peer"], pubsub: false })],
  grafserv: { graphiql: false, watch: false },
  grafast: {
    explain: false,
    async context({ node }) {
      const secret = node.req.headers.authorization.slice("Bearer ".length);
      return { viewer: await playerIdByTokenHash.load(hash("sha256", secret, "base64url")) };
    },
  },
});
await instance.getSchema();

const server = createServer();
await instance.createServ(grafserv).addTo(server);
server.listen(0, "127.0.0.1", () =>
  console.log(`PostGraphile is listening at http://127.0.0.1:${server.address().port}`),
);
