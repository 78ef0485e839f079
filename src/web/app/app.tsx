import type { ApolloClient } from "@apollo/client";
import { ApolloProvider, useReactiveVar } from "@apollo/client/react";
import { type ComponentType, lazy, type ReactElement, use, useMemo } from "react";
import { BrowserRouter, Outlet, Route, Routes } from "react-router";
import { createApolloClient } from "../client/create-client.ts";
import { tokenVar } from "../client/token.ts";
import { FrontPage } from "../club/front-page.tsx";
import { askForHome, HomePage } from "../home/home-page.tsx";
import { LoginPage } from "../login/login-page.tsx";
import { SchedulePage } from "../schedule/schedule-page.tsx";
import { Missing } from "../ui/page.tsx";
import { Layout } from "./layout.tsx";
import { PagesOfPart } from "./parts.tsx";
import { ToLogin } from "./to-login.tsx";
import { useIsLoggedIn, ViewerContext } from "./viewer.tsx";

/** Only what a visit can begin with, at the club's own address, is in the first load. */
function lazyPage<Name extends string>(
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }));
}

const AdminPage = lazyPage("AdminPage", () => import("../admin/admin-page.tsx"));
const Announcements = lazyPage("Announcements", () => import("../announcements/announcements.tsx"));
const Arcade = lazyPage("Arcade", () => import("../arcade/arcade.tsx"));
const ContactPage = lazyPage("ContactPage", () => import("../contact/contact-page.tsx"));
const GameFormPage = lazyPage("GameFormPage", () => import("../games/game-form-page.tsx"));
const GamePage = lazyPage("GamePage", () => import("../games/game-page.tsx"));
const GamesPage = lazyPage("GamesPage", () => import("../games/games-page.tsx"));
const GuestInvitePage = lazyPage("GuestInvitePage", () => import("../schedule/guest-invite-page.tsx"));
const ImportPage = lazyPage("ImportPage", () => import("../import/import-page.tsx"));
const InvitePage = lazyPage("InvitePage", () => import("../sessions/invite-page.tsx"));
const LeaderboardPage = lazyPage("LeaderboardPage", () => import("../quests/leaderboard-page.tsx"));
const Leagues = lazyPage("Leagues", () => import("../leagues/leagues.tsx"));
const ListingPage = lazyPage("ListingPage", () => import("../schedule/listing-page.tsx"));
const NewSessionPage = lazyPage("NewSessionPage", () => import("../sessions/new-session-page.tsx"));
const NightScreenPage = lazyPage("NightScreenPage", () => import("../tables/night-screen.tsx"));
const NotificationsPage = lazyPage("NotificationsPage", () => import("../notifications/notifications-page.tsx"));
const PlayerPage = lazyPage("PlayerPage", () => import("../players/player-page.tsx"));
const PlayersPage = lazyPage("PlayersPage", () => import("../players/players-page.tsx"));
const PlayNowPage = lazyPage("PlayNowPage", () => import("../sessions/play-now-page.tsx"));
const Plays = lazyPage("Plays", () => import("../plays/plays.tsx"));
const Polls = lazyPage("Polls", () => import("../polls/polls.tsx"));
const QuestsPage = lazyPage("QuestsPage", () => import("../quests/quests-page.tsx"));
const ResetPage = lazyPage("ResetPage", () => import("../login/reset-page.tsx"));
const RestorePage = lazyPage("RestorePage", () => import("../club/restore-page.tsx"));
const SeriesPage = lazyPage("SeriesPage", () => import("../series/series-page.tsx"));
const SessionPage = lazyPage("SessionPage", () => import("../sessions/session-page.tsx"));
const SessionsPage = lazyPage("SessionsPage", () => import("../sessions/sessions-page.tsx"));
const SettingsPage = lazyPage("SettingsPage", () => import("../settings/settings-page.tsx"));
const SignInPage = lazyPage("SignInPage", () => import("../login/sign-in-page.tsx"));
const SignUpPage = lazyPage("SignUpPage", () => import("../login/sign-up-page.tsx"));
const Tournaments = lazyPage("Tournaments", () => import("../tournaments/tournaments.tsx"));
const UnsubscribePage = lazyPage("UnsubscribePage", () => import("../mail/link-pages.tsx"));
const VerifyPage = lazyPage("VerifyPage", () => import("../mail/link-pages.tsx"));
const WaitingPage = lazyPage("WaitingPage", () => import("../club/waiting-page.tsx"));

/** Shows its pages to a member, and `forGuests` to anyone else. */
function MembersOnly({ forGuests = <ToLogin /> }: { forGuests?: ReactElement }): ReactElement {
  const isApplicant = use(ViewerContext)?.awaitsApproval;
  if (!useIsLoggedIn()) return forGuests;
  return isApplicant ? <WaitingPage /> : <Outlet />;
}

function startClient(token: string | null): ApolloClient {
  const client = createApolloClient(token);
  if (token !== null && location.pathname === "/") askForHome(client);
  return client;
}

export function App(): ReactElement {
  const token = useReactiveVar(tokenVar);
  const client = useMemo(() => startClient(token), [token]);
  return (
    <ApolloProvider client={client}>
      <BrowserRouter key={token}>
        <Routes>
          <Route element={<Layout />}>
            <Route path="login" element={<LoginPage />} />
            <Route path="signup" element={<SignUpPage />} />
            <Route path="reset" element={<ResetPage />} />
            <Route path="restore" element={<RestorePage />} />
            <Route path="signin" element={<SignInPage />} />
            <Route path="verify" element={<VerifyPage />} />
            <Route path="unsubscribe/:key" element={<UnsubscribePage />} />
            <Route path="contact" element={<ContactPage />} />
            <Route path="schedule" element={<SchedulePage />} />
            <Route element={<MembersOnly forGuests={<FrontPage />} />}>
              <Route index element={<HomePage />} />
            </Route>
            <Route element={<MembersOnly forGuests={<SchedulePage />} />}>
              <Route path="sessions" element={<SessionsPage />} />
            </Route>
            <Route element={<MembersOnly forGuests={<ListingPage />} />}>
              <Route path="sessions/:id" element={<SessionPage />} />
            </Route>
            <Route element={<MembersOnly forGuests={<GuestInvitePage />} />}>
              <Route path="invite" element={<InvitePage />} />
            </Route>
            <Route element={<MembersOnly />}>
              <Route path="games" element={<GamesPage />} />
              <Route path="games/new" element={<GameFormPage />} />
              <Route path="games/:id" element={<GamePage />} />
              <Route path="games/:id/new-session" element={<NewSessionPage />} />
              <Route path="sessions/new" element={<NewSessionPage />} />
              <Route path="sessions/:id/screen" element={<NightScreenPage />} />
              <Route path="sessions/now" element={<PlayNowPage />} />
              <Route path="series/:id" element={<SeriesPage />} />
              <Route path="polls/*" element={<Polls />} />
              <Route path="announcements/*" element={<Announcements />} />
              <Route element={<PagesOfPart part="PLAYS" />}>
                <Route path="plays/*" element={<Plays />} />
              </Route>
              <Route element={<PagesOfPart part="TOURNAMENTS" />}>
                <Route path="tournaments/*" element={<Tournaments />} />
                <Route path="leagues/*" element={<Leagues />} />
              </Route>
              <Route path="import" element={<ImportPage />} />
              <Route path="players" element={<PlayersPage />} />
              <Route path="players/:id" element={<PlayerPage />} />
              <Route element={<PagesOfPart part="QUESTS" />}>
                <Route path="quests" element={<QuestsPage />} />
                <Route path="quests/leaderboard" element={<LeaderboardPage />} />
              </Route>
              <Route path="notifications" element={<NotificationsPage />} />
              <Route element={<PagesOfPart part="ARCADE" />}>
                <Route path="arcade/*" element={<Arcade />} />
              </Route>
              <Route path="settings/:tab?" element={<SettingsPage />} />
              <Route path="admin/:tab?" element={<AdminPage />} />
            </Route>
            <Route path="*" element={<Missing what="page" />} />
          </Route>
        </Routes>
      </BrowserRouter>
    </ApolloProvider>
  );
}
