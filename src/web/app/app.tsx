import { ApolloProvider, useReactiveVar } from "@apollo/client/react";
import { lazy, type ReactElement, useMemo } from "react";
import { BrowserRouter, Route, Routes } from "react-router";
import { createApolloClient } from "../client/create-client.ts";
import { tokenVar } from "../client/token.ts";
import { ContactPage } from "../contact/contact-page.tsx";

import { HomePage } from "../home/home-page.tsx";
import { LoginPage } from "../login/login-page.tsx";
import { SignUpPage } from "../login/sign-up-page.tsx";
import { UnsubscribePage, VerifyPage } from "../mail/link-pages.tsx";
import { NotificationsPage } from "../notifications/notifications-page.tsx";
import { PlayersPage } from "../players/players-page.tsx";
import { GuestInvitePage } from "../schedule/guest-invite-page.tsx";
import { ListingPage } from "../schedule/listing-page.tsx";
import { SchedulePage } from "../schedule/schedule-page.tsx";
import { InvitePage } from "../sessions/invite-page.tsx";
import { SessionsPage } from "../sessions/sessions-page.tsx";
import { Missing } from "../ui/page.tsx";
import { Layout } from "./layout.tsx";
import { MembersOnly } from "./viewer.tsx";

const Arcade = lazy(async () => ({ default: (await import("../arcade/arcade.tsx")).Arcade }));
const NewSessionPage = lazy(async () => ({
  default: (await import("../sessions/new-session-page.tsx")).NewSessionPage,
}));
const GamesPage = lazy(async () => ({ default: (await import("../games/games-page.tsx")).GamesPage }));
const GamePage = lazy(async () => ({ default: (await import("../games/game-page.tsx")).GamePage }));
const PlayerPage = lazy(async () => ({ default: (await import("../players/player-page.tsx")).PlayerPage }));
const SessionPage = lazy(async () => ({ default: (await import("../sessions/session-page.tsx")).SessionPage }));
const SeriesPage = lazy(async () => ({ default: (await import("../series/series-page.tsx")).SeriesPage }));
const Polls = lazy(async () => ({ default: (await import("../polls/polls.tsx")).Polls }));
const Plays = lazy(async () => ({ default: (await import("../plays/plays.tsx")).Plays }));
const ImportPage = lazy(async () => ({ default: (await import("../import/import-page.tsx")).ImportPage }));
const GameFormPage = lazy(async () => ({ default: (await import("../games/game-form-page.tsx")).GameFormPage }));
const LeaderboardPage = lazy(async () => ({
  default: (await import("../quests/leaderboard-page.tsx")).LeaderboardPage,
}));
const QuestsPage = lazy(async () => ({ default: (await import("../quests/quests-page.tsx")).QuestsPage }));
const ResetPage = lazy(async () => ({ default: (await import("../login/reset-page.tsx")).ResetPage }));
const SignInPage = lazy(async () => ({ default: (await import("../login/sign-in-page.tsx")).SignInPage }));
const SettingsPage = lazy(async () => ({ default: (await import("../settings/settings-page.tsx")).SettingsPage }));
const AdminPage = lazy(async () => ({ default: (await import("../admin/admin-page.tsx")).AdminPage }));

export function App(): ReactElement {
  const token = useReactiveVar(tokenVar);
  const client = useMemo(() => createApolloClient(token), [token]);
  return (
    <ApolloProvider client={client}>
      <BrowserRouter key={token}>
        <Routes>
          <Route element={<Layout />}>
            <Route path="login" element={<LoginPage />} />
            <Route path="signup" element={<SignUpPage />} />
            <Route path="reset" element={<ResetPage />} />
            <Route path="signin" element={<SignInPage />} />
            <Route path="verify" element={<VerifyPage />} />
            <Route path="unsubscribe/:key" element={<UnsubscribePage />} />
            <Route path="contact" element={<ContactPage />} />
            <Route path="schedule" element={<SchedulePage />} />
            <Route element={<MembersOnly forGuests={<SchedulePage />} />}>
              <Route index element={<HomePage />} />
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
              <Route path="series/:id" element={<SeriesPage />} />
              <Route path="polls/*" element={<Polls />} />
              <Route path="plays/*" element={<Plays />} />
              <Route path="import" element={<ImportPage />} />
              <Route path="players" element={<PlayersPage />} />
              <Route path="players/:id" element={<PlayerPage />} />
              <Route path="quests" element={<QuestsPage />} />
              <Route path="quests/leaderboard" element={<LeaderboardPage />} />
              <Route path="notifications" element={<NotificationsPage />} />
              <Route path="arcade/*" element={<Arcade />} />
              <Route path="settings" element={<SettingsPage />} />
              <Route path="admin" element={<AdminPage />} />
            </Route>
            <Route path="*" element={<Missing what="page" />} />
          </Route>
        </Routes>
      </BrowserRouter>
    </ApolloProvider>
  );
}
