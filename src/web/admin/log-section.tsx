import { lowerCase } from "es-toolkit";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { AdminLog, type AdminLogQuery } from "../generated/operations.ts";
import { formatClock, formatDayHeading } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { nameOfSubject, pathOfSubject } from "./subjects.ts";

type Entry = AdminLogQuery["adminLog"]["edges"][number]["node"];

/** A `%` stands for the subject. Any other type is worded from its name, as `poll.closed` is "closed a poll". */
const DEEDS: Partial<Record<string, string>> = {
  "club.changed": "changed the club's settings",
  "backup.downloaded": "downloaded a backup",
  "invitations.sent": "sent invitations",
  "invitation.linkMade": "made a link for an invitation",
  "passwordReset.issued": "made a reset link for %",
  "player.turnedDown": "turned down a request to join",
  "player.roleChanged": "changed the role of %",
  "player.noteChanged": "changed the note on %",
  "player.unsuspended": "lifted the suspension of %",
  "player.contentRemoved": "removed what % had put up",
  "game.stale": "imported games",
  "poll.deadlineReached": "ended the voting in %",
  "table.opened": "opened the table %",
  "picture.changed": "changed a picture of %",
  "score.changed": "changed the points of %",
  "seat.added": "added a player to %",
  "seat.removed": "removed a player from %",
  "seat.changedOnBehalf": "changed someone's seat in %",
  "session.playerRemoved": "barred a player from %",
  "session.cohostChanged": "changed the co-hosts of %",
  "session.rosterChanged": "changed the roster of %",
  "session.inviteCodeReset": "reset the invite link of %",
  "series.regularChanged": "changed the regulars of %",
};

function Deed({ type, subject }: Entry): ReactElement {
  const [noun = "", verb = ""] = type.split(".");
  const [before, after] = (DEEDS[type] ?? `${lowerCase(verb)} %`).split("%");
  const kind = lowerCase(subject?.__typename ?? (noun === "picture" ? "club" : noun));
  const name = (subject && nameOfSubject(subject)) ?? `${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
  const path = subject && pathOfSubject(subject);
  return (
    <>
      {before}
      {after !== undefined && (path ? <Link to={path}>{name}</Link> : name)}
      {after}
    </>
  );
}

export function LogSection(): ReactElement {
  return (
    <Section title="Log" lead="What admins did in the last 90 days.">
      <PagedList
        query={AdminLog}
        variables={{}}
        pick={({ adminLog }) => adminLog}
        look="list tight"
        headingOf={({ at }) => formatDayHeading(at)}
        empty="Nothing yet."
      >
        {(entry) => (
          <>
            <p className="body">
              {entry.actor?.name ?? "A former admin"} <Deed {...entry} />.
            </p>
            <span className="muted">{formatClock(entry.at)}</span>
          </>
        )}
      </PagedList>
    </Section>
  );
}
