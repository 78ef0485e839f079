import type { ReactElement } from "react";
import { Link } from "react-router";
import { PollsByState } from "../generated/operations.ts";
import { Page, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { PollRow } from "./poll-row.tsx";

function PollList({ isClosed, empty }: { isClosed: boolean; empty: string }): ReactElement {
  return (
    <PagedList query={PollsByState} variables={{ isClosed }} pick={({ polls }) => polls} empty={empty}>
      {(poll) => <PollRow poll={poll} />}
    </PagedList>
  );
}

export function PollsPage(): ReactElement {
  return (
    <Page
      title="Polls"
      actions={
        <Link className="button primary" to="/polls/new">
          Create poll
        </Link>
      }
    >
      <Section title="Open">
        <PollList isClosed={false} empty="No poll is open. Create one to find a date or a game." />
      </Section>
      <Section title="Closed">
        <PollList isClosed empty="None yet." />
      </Section>
    </Page>
  );
}
