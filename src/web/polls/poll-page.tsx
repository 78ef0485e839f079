import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { useRefetchAt, useRefetchOn } from "../client/use-live.ts";
import { PollById, PollChanged, type PollDetailsFragment } from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { formatDayAndTime, joinWithDots, ZONE_NOTE } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { OptionList } from "./option-list.tsx";
import { PollTools } from "./poll-tools.tsx";
import { VoteGrid } from "./vote-grid.tsx";
import { nameOfOption, obstacleOf } from "./wording.ts";

function Details({ poll }: { poll: PollDetailsFragment }): ReactElement {
  const { title, author, options, closesAt, isClosed, chosen, session, viewerCanManage, viewerCanVote } = poll;
  const coming = options.flatMap(({ startsAt, hasPassed }) => (hasPassed ? [] : startsAt));
  // No event says that an option's time has passed, or that the session has ended.
  useRefetchAt(isClosed ? null : [closesAt, session?.endsAt, ...coming].filter(Boolean).sort()[0]);
  const hasTimes = Boolean(closesAt) || options.some(({ startsAt }) => startsAt);
  return (
    <Page
      title={title}
      lead={hasTimes && ZONE_NOTE}
      actions={
        <>
          {viewerCanManage && <PollTools poll={poll} />}
          <Menu label="More" isCompact>
            <ReportButton nodeId={poll.nodeId} what="poll" author={author} />
          </Menu>
        </>
      }
    >
      <Facts
        facts={{
          Voting: isClosed
            ? joinWithDots("Closed", obstacleOf(poll))
            : closesAt
              ? `Open until ${formatDayAndTime(closesAt)}`
              : "Open",
          Chosen: chosen ? nameOfOption(chosen) : isClosed ? "Nothing" : null,
          Session: session && <Link to={`/sessions/${session.id}`}>{session.displayName}</Link>,
          "Asked by": author && <Link to={`/players/${author.id}`}>{author.name}</Link>,
        }}
      />
      <Section
        title="Options"
        lead={viewerCanVote && "A yes asks for a seat if that option is chosen. Press an answer again to take it back."}
      >
        <OptionList poll={poll} />
      </Section>
      <Section title="Answers">
        <VoteGrid options={options} />
      </Section>
    </Page>
  );
}

export function PollPage(): ReactElement {
  const { id = "" } = useParams();
  useRefetchOn(PollChanged, { id });
  return (
    <Loaded result={useQuery(PollById, { variables: { id } })}>
      {({ poll }) => (poll ? <Details poll={poll} /> : <Missing what="poll" />)}
    </Loaded>
  );
}
