import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { IfShown, useIsShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { GameCard } from "../games/game-card.tsx";
import {
  PlayerById,
  ScoreEntries,
  SessionsOfPlayer,
  type FullPlayerFragment,
  type PlayerByIdQuery,
} from "../generated/operations.ts";
import { BlockButton } from "../moderation/block-button.tsx";
import { ReportButton } from "../moderation/report-button.tsx";
import { Avatar } from "../pictures/cover.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { percentOf } from "../plays/charts.tsx";
import { PlaysOfLogger } from "../plays/disown-actions.tsx";
import { PlayerPlays } from "../plays/play-sections.tsx";
import { SESSIONS_BY_DAY } from "../sessions/session-row.tsx";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { PagedList, Rows } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";
import { PlayerBadges } from "./player-line.tsx";
import "./player-page.css";

interface Props {
  player: FullPlayerFragment;
}

function Figures({ player: { playStats, score } }: Props): ReactElement | null {
  const { plays, wins, games } = playStats;
  const figures = {
    ...(useIsShown("PLAYS") && { Plays: plays, Games: games, Won: plays > 0 ? percentOf(wins, plays) : "–" }),
    ...(useIsShown("QUESTS") && { Points: score }),
  };
  if (Object.keys(figures).length === 0) return null;
  return (
    <dl className="card figures">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt className="muted">{label}</dt>
          <dd>{figure.toLocaleString()}</dd>
        </div>
      ))}
    </dl>
  );
}

function Sessions({ player, hasEnded }: Props & { hasEnded: boolean }): ReactElement | null {
  const preview = hasEnded ? player.past : player.coming;
  if (preview.edges.length === 0) return null;
  return (
    <Section title={hasEnded ? "Past sessions" : "Coming sessions"}>
      <PagedList
        query={SessionsOfPlayer}
        variables={{ id: player.id, hasEnded, orderBy: hasEnded ? "LATEST" : "EARLIEST" }}
        pick={(data) => data.player?.sessions}
        preview={preview}
        {...SESSIONS_BY_DAY}
      />
    </Section>
  );
}

function Points({ player: { id, scoreEntries } }: Props): ReactElement | null {
  if (scoreEntries.edges.length === 0) return null;
  return (
    <Section title="Points">
      <PagedList
        query={ScoreEntries}
        variables={{ id }}
        pick={(data) => data.player?.scoreEntries}
        preview={scoreEntries}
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
  );
}

function Details({ player, shelf, plays, named, disowned, account }: PlayerByIdQuery & Props): ReactElement {
  const viewer = useViewer();
  const { id, name, bio, picture } = player;
  const isOwn = viewer.id === id;
  const hasQuests = useIsShown("QUESTS");
  return (
    <Page
      title={name}
      portrait={<Avatar {...{ id, name }} picture={picture && { url: picture.medium }} />}
      lead={
        <span className="chips">
          {joinWithDots(player.username, hasQuests && player.region?.name)} <PlayerBadges player={player} />
        </span>
      }
      actions={
        <Menu label="More" isCompact>
          {isOwn && (
            <Link className="button" to="/settings">
              Edit your profile
            </Link>
          )}
          {(isOwn || (viewer.role === "ADMIN" && picture)) && (
            <PictureButton nodeId={player.nodeId} hasPicture={Boolean(picture)} />
          )}
          {!isOwn && (
            <BlockButton player={player} isBlocked={account.blockedPlayers.some((blocked) => blocked.id === id)} />
          )}
          <ReportButton nodeId={player.nodeId} what="player" author={player} />
        </Menu>
      }
    >
      {bio && <Prose text={bio} />}
      <Figures player={player} />
      {(isOwn || shelf.totalCount > 0) && (
        <Section
          title={isOwn ? "Your shelf" : `${name}'s shelf`}
          actions={
            shelf.totalCount > 0 && <Link to={`/games?shelf=owned&player=${id}`}>See all {shelf.totalCount}</Link>
          }
        >
          {shelf.totalCount === 0 && (
            <p className="empty">
              <Link to="/games">Mark the games that you own</Link>, or <Link to="/import">import your shelf</Link>.
            </p>
          )}
          <Rows edges={shelf.edges} look="game-grid">
            {(game) => <GameCard game={game} hasMarks={false} />}
          </Rows>
        </Section>
      )}
      <Sessions player={player} hasEnded={false} />
      <IfShown part="PLAYS">
        {" "}
        <PlayerPlays player={player} plays={plays} />
        {!isOwn && <PlaysOfLogger id={id} named={named.totalCount} disowned={disowned.totalCount} />}
      </IfShown>
      <Sessions player={player} hasEnded />
      {hasQuests && <Points player={player} />}
      <Facts facts={{ "E-mail": player.email, "Current quest": hasQuests ? player.currentQuest?.name : null }} />
    </Page>
  );
}

export function PlayerPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(PlayerById, { variables: { id, viewerId: useViewer().id } })}>
      {({ player, ...rest }) => (player ? <Details key={id} player={player} {...rest} /> : <Missing what="player" />)}
    </Loaded>
  );
}
