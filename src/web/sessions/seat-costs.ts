import type { ApolloClient } from "@apollo/client";
import { type ClashFragment, CostOfJoining, CostOfJoiningSeries, CostOfLeaving } from "../generated/operations.ts";
import { count, formatInstant } from "../ui/format.ts";

export function describeClashes(clashes: ClashFragment[]): string {
  const names = clashes.map(({ displayName, startsAt }) => `“${displayName}” (${formatInstant(startsAt)})`);
  return `You have a seat at the same time in ${names.join(" and ")}.`;
}

/** Says what speaks against joining, or returns "". It asks the server, since a list does not know of clashes. */
export async function costOfJoining(client: ApolloClient, id: string, inviteCode?: string): Promise<string> {
  const { data } = await client.query({ query: CostOfJoining, variables: { id, inviteCode }, fetchPolicy: "no-cache" });
  const clashes = data?.session?.viewerClashes ?? [];
  return clashes.length > 0 ? describeClashes(clashes) : "";
}

export async function costOfJoiningSeries(client: ApolloClient, id: string, inviteCode?: string): Promise<string> {
  const variables = { id, inviteCode };
  const { data } = await client.query({ query: CostOfJoiningSeries, variables, fetchPolicy: "no-cache" });
  const clashes = data?.series?.sessions.nodes.flatMap((date) => (date.viewerIsSeated ? [] : date.viewerClashes)) ?? [];
  return clashes.length > 0 ? describeClashes(clashes) : "";
}

/** Says what leaving loses, or returns "". It asks the server, since a list may not know that someone now waits. */
export async function costOfLeaving(client: ApolloClient, id: string): Promise<string> {
  const { data } = await client.query({ query: CostOfLeaving, variables: { id }, fetchPolicy: "no-cache" });
  const now = data?.session;
  if (!now) return "";
  const waiting = now.viewerIsSeated && !now.isCancelled ? now.waitlist.totalCount : 0;
  const behind = now.viewerWaitlistPosition ? now.waitlist.totalCount - now.viewerWaitlistPosition : 0;
  const guests = now.guests.filter(({ broughtBy }) => broughtBy.id === data.me?.id).length;
  const losesSight = now.visibility === "PRIVATE" && !now.viewerCanManage && !now.series?.viewerIsRegular;
  return [
    behind > 0 && `You could come back only behind the ${count(behind, "player")} now after you.`,
    waiting > 0 && `Your seat goes at once to the next in line, with ${count(waiting, "player")} waiting.`,
    guests > 0 && `Your ${guests === 1 ? "guest leaves" : "guests leave"} with you.`,
    losesSight && "It is private, so you need an invitation to come back.",
  ]
    .filter(Boolean)
    .join(" ");
}
