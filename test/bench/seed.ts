export const tokenOf = (playerId: number) => `bench-${playerId}`;

/** Players 1 to `count`, each with the token that `tokenOf` gives. */
export function playersSql(count: number) {
  return `
    INSERT INTO players (name, "nameSearch", username, "usernameKey", "usernameSearch", email, "emailKey", "showsEmail", role, "timeZone", "createdAt", "regionId")
    SELECT 'Player ' || n, 'player' || n, 'p' || n, 'p' || n, 'p' || n, n || '@example.org', n || '@example.org', false, 'MEMBER', 'UTC', now(), 1
    FROM generate_series(1, ${count}) n;
    INSERT INTO tokens ("playerId", hash, "isReadOnly", "createdAt", "expiresAt")
    SELECT id, translate(encode(sha256(convert_to('bench-' || id, 'UTF8')), 'base64'), '+/=', '-_'), false, now(), now() + interval '30 days' FROM players;`;
}
