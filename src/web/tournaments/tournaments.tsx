import { useApolloClient, useQuery } from "@apollo/client/react";
import type { ComponentType, ReactElement } from "react";
import { Link, Route, Routes, useParams } from "react-router";
import { useRefetchOn } from "../client/use-live.ts";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { Action } from "../ui/action.tsx";
import { joinWithDots, listOf } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Missing, Page, Section } from "../ui/page.tsx";
import { saveCsv } from "../ui/save-file.ts";
import { VenueScreen } from "../ui/venue-screen.tsx";
import { Entrants } from "./entrants.tsx";
import { HostMenuItems, NextSteps } from "./host-tools.tsx";
import { ResultButton } from "./report-result.tsx";
import { Bracket, Pairings, PairingSeats, type Round, RoundClock } from "./rounds.tsx";
import { StandingsTable, Tiebreaks } from "./standings.tsx";
import { describeTournament } from "./tournament-words.ts";
import "./tournaments.css";

interface Props {
  tournament: api.WholeTournamentFragment;
}

function OwnTable({ tournament: { viewerPairing: pairing, rounds, status } }: Props): ReactElement | null {
  const mutate = useMutate();
  const round = rounds.at(-1);
  if (!pairing || !round || (status !== "RUNNING" && !pairing.play?.viewerCanConfirm)) return null;
  const { tableNumber, hasResult, play } = pairing;
  return (
    <Section
      title={tableNumber === null ? "You have a bye" : `You play at table ${tableNumber}`}
      lead={`Round ${round.number}`}
      isCard
    >
      {tableNumber !== null && <PairingSeats pairing={pairing} />}
      {!hasResult && <ResultButton pairing={pairing} isKnockout={round.isKnockout} isMain />}
      {play?.viewerCanConfirm && (
        <>
          <Action tone="primary" run={() => mutate(api.ConfirmPlay, { id: play.id })}>
            That is right
          </Action>
          <p className="muted">It then counts for ratings. If it is wrong, ask a host to correct it.</p>
        </>
      )}
    </Section>
  );
}

function Downloads({ id }: { id: string }): ReactElement {
  const client = useApolloClient();
  async function download(name: string, query: typeof api.StandingsCsv): Promise<void> {
    const { data } = await client.query({ query, variables: { id }, fetchPolicy: "no-cache" });
    saveCsv(name, data?.tournament?.csv ?? "");
  }
  return (
    <>
      <button type="button" className="button" onClick={() => requestAnimationFrame(() => print())}>
        Print
      </button>
      <Action run={() => download("standings.csv", api.StandingsCsv)}>Standings as CSV</Action>
      <Action run={() => download("results.csv", api.ResultsCsv)}>Results as CSV</Action>
    </>
  );
}

function Overview({ tournament }: Props): ReactElement {
  const { id, nodeId, session, rounds, status, viewerCanManage } = tournament;
  const current = status === "RUNNING" ? rounds.at(-1) : undefined;
  const roundOf = (round: Round): ReactElement => (
    <Section
      key={round.number}
      title={`Round ${round.number}`}
      actions={round === current && <RoundClock round={round} />}
    >
      <Pairings round={round} canReport={viewerCanManage} />
    </Section>
  );
  const lead = (
    <>
      {describeTournament(tournament)} · <Link to={`/sessions/${session.id}`}>Its session</Link>
    </>
  );
  const menu = (
    <Menu label="More">
      <Link className="button" to={`/tournaments/${id}/screen`}>
        Show on a screen
      </Link>
      <Downloads id={id} />
      {viewerCanManage ? <HostMenuItems tournament={tournament} /> : <ReportButton nodeId={nodeId} what="tournament" />}
    </Menu>
  );
  return (
    <div className="tournament">
      <Page title={session.displayName} lead={lead} actions={menu}>
        {session.isCancelled && <p className="notice error">Its session is cancelled.</p>}
        <OwnTable tournament={tournament} />
        <NextSteps tournament={tournament} />
        <Bracket rounds={rounds} />
        <div className="columns">
          {current && roundOf(current)}
          {rounds.length > 0 && (
            <Section title={status === "FINISHED" ? "Final standings" : "Standings"}>
              <StandingsTable tournament={tournament} />
              <Tiebreaks tournament={tournament} />
            </Section>
          )}
          {status !== "FINISHED" && <Entrants tournament={tournament} />}
          {rounds
            .filter((round) => round !== current)
            .toReversed()
            .map(roundOf)}
        </div>
      </Page>
    </div>
  );
}

function OnScreen({ tournament }: Props): ReactElement {
  const { id, session, rounds, status, entrants } = tournament;
  const round = status === "RUNNING" ? rounds.at(-1) : undefined;
  return (
    <VenueScreen
      title={joinWithDots(session.displayName, round && `Round ${round.number}`)}
      back={`/tournaments/${id}`}
      corner={round && <RoundClock round={round} />}
    >
      <Bracket rounds={rounds} />
      <div className="columns">
        {round && <Pairings round={round} canReport={false} />}
        {rounds.length > 0 ? (
          <StandingsTable tournament={{ ...tournament, viewerEntrant: null }} />
        ) : (
          <p>{listOf(entrants.filter(({ hasDropped }) => !hasDropped).map(({ name }) => name))}</p>
        )}
      </div>
    </VenueScreen>
  );
}

function LiveTournament({ view: View }: { view: ComponentType<Props> }): ReactElement {
  const { id = "" } = useParams();
  useRefetchOn(api.TournamentChanged, { id });
  return (
    <Loaded result={useQuery(api.TournamentById, { variables: { id } })}>
      {({ tournament }) => (tournament ? <View tournament={tournament} /> : <Missing what="tournament" />)}
    </Loaded>
  );
}

export function Tournaments(): ReactElement {
  return (
    <Routes>
      <Route path=":id" element={<LiveTournament view={Overview} />} />
      <Route path=":id/screen" element={<LiveTournament view={OnScreen} />} />
      <Route path="*" element={<Missing what="page" />} />
    </Routes>
  );
}
