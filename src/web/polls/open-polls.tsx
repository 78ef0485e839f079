import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { PollsByState } from "../generated/operations.ts";
import { Section } from "../ui/page.tsx";
import { PollRows } from "./poll-row.tsx";

/** Shows the newest open polls, or nothing if there are none. */
export function OpenPolls(): ReactElement | null {
  const polls = useQuery(PollsByState, { variables: { isClosed: false } }).data?.polls;
  if (!polls?.edges.length) return null;
  return (
    <Section title="Open polls" actions={polls.pageInfo.hasNextPage && <Link to="/polls">See them all</Link>}>
      <PollRows polls={polls.edges.map(({ node }) => node)} />
    </Section>
  );
}
