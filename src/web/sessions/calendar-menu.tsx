import { useApolloClient } from "@apollo/client/react";
import { CalendarPlus } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { Failure } from "../client/failure.ts";
import { CalendarFile, type SessionRowFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Menu } from "../ui/menu.tsx";
import { saveFile } from "../ui/save-file.ts";
import { useInviteCode } from "./invite-code.ts";

function googleCalendarUrl({ id, displayName, startsAt, endsAt, location: place }: SessionRowFragment): string {
  const dates = [startsAt, endsAt].map((instant) => instant.replace(/[-:]|\.\d+/g, "")).join("/");
  const event = {
    action: "TEMPLATE",
    text: displayName,
    dates,
    location: place ?? "",
    details: `${location.origin}/sessions/${id}`,
  };
  return `https://calendar.google.com/calendar/render?${new URLSearchParams(event)}`;
}

export function CalendarMenu({ session }: { session: SessionRowFragment }): ReactElement {
  const client = useApolloClient();
  const variables = { id: session.id, inviteCode: useInviteCode() };
  async function download(): Promise<void> {
    const { data } = await client.query({ query: CalendarFile, variables, fetchPolicy: "no-cache" });
    if (!data?.session) throw new Failure("This session is gone.");
    saveFile(`session-${session.id}.ics`, new Blob([data.session.calendarFile], { type: "text/calendar" }));
  }
  return (
    <Menu label="Add to calendar" icon={CalendarPlus}>
      <Action run={download}>Apple, Outlook and others (.ics)</Action>
      <a className="button" href={googleCalendarUrl(session)} target="_blank" rel="noreferrer">
        Google Calendar
      </a>
      <Link className="button" to="/settings/calendar">
        Subscribe to all my sessions
      </Link>
    </Menu>
  );
}
