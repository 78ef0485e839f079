import { conflict, notFound } from "../../common/errors.ts";
import { identityKey, searchKey } from "../../common/fold.ts";
import { onViolation } from "../../db/failures.ts";
import type { Player } from "../../db/generated/client.ts";
import { skeletonsOf, type Skeletons } from "./look-alikes.ts";

type Names = Pick<Player, "name" | "username" | "email">;
type FoldedNames = Record<"nameSearch" | "usernameKey" | "usernameSearch" | "emailKey", string>;

/** Returns a player's names together with the keys that are stored for finding them. */
export function nameColumns({ name, username, email }: Names): Names & FoldedNames & Skeletons {
  return {
    name,
    nameSearch: searchKey(name),
    username,
    usernameKey: identityKey(username),
    usernameSearch: searchKey(username),
    ...skeletonsOf(username),
    email,
    emailKey: identityKey(email),
  };
}

export const refuseBadProfile = onViolation({
  players_regionId_fkey: () => notFound("region"),
  players_usernameKey_key: () => conflict("DUPLICATE", "That username is taken. Choose another.", "username"),
});
