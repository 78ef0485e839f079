import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { PlayerById, ScoreEntries } from "../generated/operations.ts";
import { Avatar } from "../pictures/cover.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { PlayerPlays } from "../plays/play-sections.tsx";
import { PlayerSessionList } from "../sessions/session-row.tsx";
import { formatInstant } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";
import { PlayerBadges } from "./player-line.tsx";

export function PlayerPage(): ReactElement {
  const { id = "" } = useParams();
  const viewer = useViewer();
  return (
    <Loaded result={useQuery(PlayerById, { variables: { id } })}>
      {({ player }) =>
        player ? (
          <Page
            title={player.name}
            lead={<PlayerBadges player={player} />}
            actions={
              (viewer.id === player.id || (viewer.role === "ADMIN" && player.picture)) && (
                <PictureButton nodeId={player.nodeId} hasPicture={Boolean(player.picture)} />
              )
            }
          >
            <div className="portrait">
              <Avatar {...player} />
              {player.bio && <Prose text={player.bio} />}
            </div>
            <Facts
              facts={{
                Username: player.username,
                "E-mail": player.email,
                Score: player.score.toLocaleString(),
                Region: player.region?.name,
                "Current quest": player.currentQuest?.name,
                Shelf: <Link to={`/games?shelf=owned&player=${id}`}>Their games</Link>,
              }}
            />
            <Section title="Coming sessions">
              <PlayerSessionList id={id} hasEnded={false} empty="Nothing is planned." />
            </Section>
            <PlayerPlays id={id} />
            <Section title="Past sessions">
              <PlayerSessionList id={id} hasEnded empty="None yet." />
            </Section>
            <Section title="Points">
              <PagedList
                query={ScoreEntries}
                variables={{ id }}
                pick={(data) => data.player?.scoreEntries}
                empty="None yet."
              >
                {({ reason, createdAt, points }) => (
                  <>
                    <div className="body">
                      {reason}
                      <p className="muted">{formatInstant(createdAt)}</p>
                    </div>
                    <b className="figure">{points.toLocaleString(undefined, { signDisplay: "exceptZero" })}</b>
                  </>
                )}
              </PagedList>
            </Section>
          </Page>
        ) : (
          <Missing what="player" />
        )
      }
    </Loaded>
  );
}
