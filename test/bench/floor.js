// The least work for a request taken on its own: one prepared statement that returns the finished JSON.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import pg from "pg";

const list = (item, rows) => `json_build_object('nodes', array(SELECT ${item} FROM ${rows}))`;
const GAME = `json_build_object('id', g.id::text, 'name', g.name, 'developer', g.developer, 'year', g.year, 'genres', array(
  SELECT json_build_object('name', name) FROM genres WHERE id = ANY(g."genreIds") ORDER BY "nameKey"))`;
const PLAYER = "json_build_object('id', p.id::text, 'name', p.name)";
const SESSION = `'id', s.id::text, 'title', s.title, 'startsAt', s."startsAt", 'capacity', s.capacity`;
const SEATS = `CASE WHEN id IS NULL THEN 'null' ELSE json_build_object('id', id::text, 'playerCount', "playerCount") END`;

const STATEMENTS = {
  game: [`${GAME} FROM games g WHERE id = $1`, "id"],
  sessions: [
    list(
      `json_build_object(${SESSION}, 'game', (SELECT ${GAME} FROM games g WHERE id = $1),
        'owner', (SELECT ${PLAYER} FROM players p WHERE id = s."ownerId"),
        'players', ${list(PLAYER, `participants JOIN players p ON id = "playerId" WHERE "sessionId" = s.id AND status = 'SEATED' ORDER BY position LIMIT 20`)})`,
      `(SELECT * FROM sessions WHERE "gameId" = $1 AND visibility = 'PUBLIC' ORDER BY "startsAt", id LIMIT 20) s`,
    ),
    "id",
  ],
  search: [list(GAME, "(SELECT * FROM peer.search_games($1, $2) LIMIT 20) g"), "part", "genre"],
  mine: [
    list(
      `json_build_object(${SESSION}, 'game', (SELECT json_build_object('id', id::text, 'name', name) FROM games WHERE id = s."gameId"))`,
      "(SELECT * FROM peer.coming_sessions($1) LIMIT 20) s",
    ),
    "viewer",
  ],
  join: [`${SEATS} FROM peer.join_waitlist($1, $2, $3)`, "id", "viewer", "inviteCode"],
  leave: [`${SEATS} FROM peer.leave_session($1, $2)`, "id", "viewer"],
};

const pool = new pg.Pool({
  connectionString: process.env.DATABASE_URL,
  options: "-c jit=off",
  types: { getTypeParser: () => String },
});
const server = createServer(async (request, response) => {
  const { query: name, variables } = await json(request);
  const [select, ...parameters] = STATEMENTS[name];
  const { rows } = await pool.query({
    name,
    text: `SELECT ${select}`,
    values: parameters.map((key) => variables[key]),
    rowMode: "array",
  });
  response.setHeader("content-type", "application/json").end(`{"data":{"${name}":${rows[0][0]}}}`);
});
server.listen(0, "127.0.0.1", () => console.log(`The floor is listening at http://127.0.0.1:${server.address().port}`));
