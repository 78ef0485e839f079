import { type ReactElement, useContext } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { MarkRead, Notifications } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { formatClock, formatDayHeading } from "../ui/format.ts";
import { Page, UnreadContext } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import "./notifications.css";

export function NotificationsPage(): ReactElement {
  const mutate = useMutate();
  const unread = useContext(UnreadContext);
  return (
    <Page
      title="Notifications"
      actions={
        <>
          {unread > 0 && <Action run={() => mutate(MarkRead, {})}>Mark all as read</Action>}
          <Link className="button" to="/settings/notifications">
            Push and e-mail
          </Link>
        </>
      }
    >
      <PagedList
        query={Notifications}
        variables={{}}
        pick={({ notifications }) => notifications}
        headingOf={({ createdAt }) => formatDayHeading(createdAt)}
        empty="Nothing yet. News of your seats, polls and quests arrives here."
      >
        {({ id, kind, text, isRead, createdAt, path }) => (
          <div className="body">
            {path === "/notifications" ? (
              <p>{text}</p>
            ) : (
              <Link
                className="notification covers-row"
                to={path}
                onClick={() => void mutate(MarkRead, { ids: [id] }).catch(() => undefined)}
              >
                {text}
              </Link>
            )}
            <p className="chips muted">
              {formatClock(createdAt)}
              {!isRead && <span className="badge good">New</span>}
              {kind === "SESSION_CANCELLED" && <span className="badge bad">Cancelled</span>}
            </p>
          </div>
        )}
      </PagedList>
    </Page>
  );
}
