import { useApolloClient, useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import {
  Applicants,
  Members,
  MembersCsv,
  ReviewApplication,
  type ManagedPlayerFragment,
} from "../generated/operations.ts";
import { PlayerBadges, PlayerLine } from "../players/player-line.tsx";
import { Action } from "../ui/action.tsx";
import { ChipFilter, useFilters } from "../ui/filters.tsx";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";
import { saveCsv } from "../ui/save-file.ts";
import { SearchBar } from "../ui/search-bar.tsx";
import { toast } from "../ui/toast.tsx";
import { ManageButton } from "./manage-player.tsx";

function Applicant({ player }: { player: ManagedPlayerFragment }): ReactElement {
  const mutate = useMutate();
  const { id: playerId, name, username, email, createdAt, introduction } = player;
  const telling = useAbout()?.sendsEmail
    ? "They are told by e-mail."
    : `The club sends no e-mail, so tell them yourself at ${email}.`;
  return (
    <>
      <div className="body">
        <p className="title">{name}</p>
        <p className="muted">{joinWithDots(username, email, formatInstant(createdAt))}</p>
        {introduction && <Prose text={introduction} />}
      </div>
      <div className="actions">
        <Action
          confirm={{ question: `Turn ${name} down?`, consequence: `Their account is deleted. ${telling}` }}
          run={() => mutate(ReviewApplication, { playerId, approve: false })}
        >
          Turn down
        </Action>
        <Action
          tone="primary"
          run={() =>
            mutate(ReviewApplication, { playerId, approve: true }).then(() => toast(`${name} is now a member.`))
          }
        >
          Approve
        </Action>
      </div>
    </>
  );
}

function MemberList(): ReactElement {
  const [params] = useFilters();
  const client = useApolloClient();
  const text = params.get("search");
  const filter = {
    ...(text?.includes("@") ? { email: text } : { search: text }),
    isSuspended: params.has("suspended") || null,
    role: params.has("admins") ? ("ADMIN" as const) : null,
  };

  async function download(): Promise<void> {
    const { data } = await client.query({ query: MembersCsv, fetchPolicy: "no-cache" });
    saveCsv("members.csv", data?.membersCsv ?? "");
  }

  return (
    <Section title="Members" actions={<Action run={download}>Download as CSV</Action>}>
      <SearchBar
        name="search"
        label="Search by name, username or e-mail"
        chips={
          <>
            <ChipFilter name="admins" label="Admins" />
            <ChipFilter name="suspended" label="Suspended" />
          </>
        }
      />
      <PagedList
        query={Members}
        variables={{ filter }}
        pick={({ players }) => players}
        look="list tight"
        empty="No player matches."
      >
        {(player) => (
          <>
            <PlayerLine player={player} detail={joinWithDots(player.email, player.adminNote && "has a note")} />
            <PlayerBadges player={player} />
            <ManageButton player={player} />
          </>
        )}
      </PagedList>
    </Section>
  );
}

export function MembersSection(): ReactElement {
  const { data, loading } = useQuery(Applicants);
  return (
    <div className="page" hidden={!data && loading}>
      {data && data.applicants.edges.length > 0 && (
        <Section title="Asking to join">
          <PagedList
            query={Members}
            variables={{ filter: { awaitsApproval: true } }}
            pick={({ players }) => players}
            preview={data.applicants}
          >
            {(player) => <Applicant player={player} />}
          </PagedList>
        </Section>
      )}
      <MemberList />
    </div>
  );
}
