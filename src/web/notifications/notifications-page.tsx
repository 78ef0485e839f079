import type { ReactElement } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { MarkRead, Notifications, type NotificationsQuery } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { formatInstant } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";

type Notification = NotificationsQuery["notifications"]["edges"][number]["node"];

/** A poll's page links to its session, so the poll comes first. */
function pageOf({ play, poll, session, quest }: Notification): string | null {
  if (play) return `/plays/${play.id}`;
  if (poll) return `/polls/${poll.id}`;
  if (session) return `/sessions/${session.id}`;
  if (!quest) return null;
  return quest.awaitsReview && quest.viewerCanManage ? "/quests?show=review" : "/quests";
}

export function NotificationsPage(): ReactElement {
  const mutate = useMutate();
  return (
    <Page title="Notifications" actions={<Action run={() => mutate(MarkRead, {})}>Mark all as read</Action>}>
      <PagedList
        query={Notifications}
        variables={{}}
        pick={({ notifications }) => notifications}
        empty="Nothing yet. News of your seats, polls and quests arrives here."
      >
        {(notification) => {
          const { id, kind, text, isRead, createdAt } = notification;
          const page = pageOf(notification);
          return (
            <>
              <div className="body">
                <p>
                  {!isRead && <span className="badge good">New</span>}{" "}
                  {kind === "SESSION_CANCELLED" && <span className="badge bad">Cancelled</span>} {text}
                </p>
                <p className="muted">{formatInstant(createdAt)}</p>
              </div>
              {page && (
                <Link
                  className="button"
                  to={page}
                  onClick={() => void mutate(MarkRead, { ids: [id] }).catch(() => undefined)}
                >
                  Open
                </Link>
              )}
            </>
          );
        }}
      </PagedList>
    </Page>
  );
}
