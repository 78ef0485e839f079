import type { ReactElement } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { MarkRead, Notifications } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { formatInstant } from "../ui/format.ts";
import { Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";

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
          const { id, kind, text, isRead, createdAt, path } = notification;
          return (
            <>
              <div className="body">
                <p>
                  {!isRead && <span className="badge good">New</span>}{" "}
                  {kind === "SESSION_CANCELLED" && <span className="badge bad">Cancelled</span>} {text}
                </p>
                <p className="muted">{formatInstant(createdAt)}</p>
              </div>
              {path !== "/notifications" && (
                <Link
                  className="button"
                  to={path}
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
