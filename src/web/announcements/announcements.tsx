import { useQuery } from "@apollo/client/react";
import { use, type ReactElement } from "react";
import { Route, Routes, useNavigate, useParams } from "react-router";
import { ViewerContext } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import {
  AnnouncementById,
  AnnouncementList,
  DeleteAnnouncement,
  type AnnouncementCardFragment,
} from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { Action } from "../ui/action.tsx";
import { useFilters } from "../ui/filters.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Missing, Page } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";
import { AnnouncementCard, Byline } from "./announcement-card.tsx";
import { AnnounceButton, EditAnnouncementButton } from "./announcement-forms.tsx";

function ListPage(): ReactElement {
  const [params] = useFilters();
  const isAdmin = use(ViewerContext)?.role === "ADMIN";
  return (
    <Page title="Announcements" actions={isAdmin && <AnnounceButton label="Write to the club" />}>
      <PagedList
        query={AnnouncementList}
        variables={{ sessionId: params.get("session"), seriesId: params.get("series") }}
        pick={({ announcements }) => announcements}
        empty="No one has announced anything yet."
      >
        {(announcement) => <AnnouncementCard announcement={announcement} />}
      </PagedList>
    </Page>
  );
}

function Details({ announcement }: { announcement: AnnouncementCardFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  const { id, nodeId, title, text, author, viewerCanManage } = announcement;
  const actions = (
    <>
      {viewerCanManage && <EditAnnouncementButton {...announcement} />}
      <Menu label="More" isCompact>
        {viewerCanManage && (
          <Action
            confirm={{
              question: "Delete this announcement?",
              consequence: "It leaves the site. What was mailed, pushed or posted to Discord stays there.",
            }}
            run={() => mutate(DeleteAnnouncement, { id }).then(() => navigate("/announcements", { replace: true }))}
          >
            Delete
          </Action>
        )}
        <ReportButton nodeId={nodeId} what="announcement" author={author} />
      </Menu>
    </>
  );
  return (
    <Page title={title} lead={<Byline announcement={announcement} />} actions={actions}>
      <div className="card">
        <Prose text={text} isDescription />
      </div>
    </Page>
  );
}

function AnnouncementPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(AnnouncementById, { variables: { id } })}>
      {({ announcement }) => (announcement ? <Details announcement={announcement} /> : <Missing what="announcement" />)}
    </Loaded>
  );
}

export function Announcements(): ReactElement {
  return (
    <div className="narrow">
      <Routes>
        <Route index element={<ListPage />} />
        <Route path=":id" element={<AnnouncementPage />} />
        <Route path="*" element={<Missing what="page" />} />
      </Routes>
    </div>
  );
}
