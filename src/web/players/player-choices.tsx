import { skipToken, useQuery } from "@apollo/client/react";
import { PlayerNameById, Players } from "../generated/operations.ts";
import { Avatar } from "../pictures/cover.tsx";
import type { Found } from "../ui/picker.tsx";

/** A suspended member can be given no part in anything, and so is not on offer. */
export function usePlayerChoices(search: string | null, exceptIds: unknown[] = []): Found {
  const { data, error } = useQuery(Players, search === null ? skipToken : { variables: { filter: { search } } });
  const choices = data?.players.edges
    .filter(({ node }) => !node.isSuspended && !exceptIds.includes(node.id))
    .map(({ node }) => ({ id: node.id, name: node.name, detail: node.username, picture: <Avatar {...node} /> }));
  return { choices: search === null ? undefined : choices, error };
}

export function usePlayerName(id: string | null): string | undefined {
  const player = useQuery(PlayerNameById, id ? { variables: { id } } : skipToken).data?.player;
  return player?.id === id ? player.name : undefined;
}
