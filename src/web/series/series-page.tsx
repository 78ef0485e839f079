import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { AnnouncementsSection } from "../announcements/announcement-card.tsx";
import { AnnounceButton } from "../announcements/announcement-forms.tsx";
import { IfShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { NewLeagueButton } from "../leagues/league-forms.tsx";
import { ReportButton } from "../moderation/report-button.tsx";
import { Cover } from "../pictures/cover.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { useInviteCode } from "../sessions/invite-code.ts";
import { patternOf } from "../sessions/session-row.tsx";
import { ShareButton } from "../sessions/share-button.tsx";
import { Action } from "../ui/action.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Menu } from "../ui/menu.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { Prose } from "../ui/prose.tsx";
import { zoneName } from "../ui/zoned-time.ts";
import { ExtendButton } from "./extend-series.tsx";
import { RegularOffer } from "./regular-offer.tsx";
import { RegularsGrid } from "./regulars-grid.tsx";
import { Regulars } from "./regulars.tsx";
import { describeRule } from "./rule-words.ts";
import { ComingDates } from "./series-dates.tsx";

interface Props {
  series: api.SeriesDetailsFragment;
}

function LeaveButton({ series: { id, visibility, viewerCanManage } }: Props): ReactElement {
  const mutate = useMutate();
  const warning =
    visibility === "PRIVATE" && !viewerCanManage ? " It is private, so you need an invitation to come back." : "";
  return (
    <Action
      confirm={{
        question: "Leave this series?",
        consequence: `You give up your seat in every coming date. To skip one, leave only that date.${warning}`,
      }}
      run={() => mutate(api.LeaveSeries, { id })}
    >
      Leave the series
    </Action>
  );
}

function Details({ series }: Props): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const { id, owner, timeZone, viewerIsRegular, viewerCanManage } = series;
  const isOwner = useViewer().id === owner?.id;
  const dates = series.next.edges.map(({ node }) => node);
  const name =
    (dates.find(({ isCancelled }) => !isCancelled) ?? series.latest.edges[0]?.node)?.displayName ?? "A series";
  return (
    <Page
      title={name}
      lead={
        <span className="chips">
          {describeRule(series, series.nextStarts[0])}
          {series.repeat && timeZone !== VIEWER_ZONE && ` in ${timeZone}`}
          {viewerIsRegular && <span className="badge good">You are a regular</span>}
          {series.viewerWasRemoved && <span className="badge bad">You were removed</span>}
          {series.visibility === "PRIVATE" && <span className="badge">Private</span>}
        </span>
      }
      cover={<Cover id={dates[0] ? patternOf(dates[0]) : "0"} picture={series.picture} shape="banner" />}
      actions={
        <>
          {(series.visibility === "PUBLIC" || series.inviteCode) && (
            <ShareButton
              name={name}
              inviteCode={series.inviteCode}
              path={`/series/${id}`}
              reach="Any member with this link can see its dates, join them and become a regular. A date that was made private alone, or handed on, has only its own link."
              reset={() => mutate(api.ResetSeriesInviteCode, { id })}
            />
          )}
          {viewerIsRegular && <LeaveButton series={series} />}
          <Menu label="More" isCompact>
            {viewerCanManage && <AnnounceButton label="Write to its players" to={{ seriesId: id }} />}
            {viewerCanManage && series.visibility === "PUBLIC" && (
              <IfShown part="TOURNAMENTS">
                <NewLeagueButton seriesId={id} />
              </IfShown>
            )}
            {viewerCanManage && <PictureButton nodeId={series.nodeId} hasPicture={Boolean(series.picture)} />}
            {series.picture && <ReportButton nodeId={series.nodeId} what="picture" author={owner} />}
          </Menu>
        </>
      }
    >
      {series.description && <Prose text={series.description} isDescription />}
      <RegularsGrid series={series} />
      <Facts
        facts={{
          "Time zone": timeZone,
          Owner: owner && <Link to={`/players/${owner.id}`}>{owner.name}</Link>,
          History: <Link to={`/sessions?series=${id}&state=ended`}>Its past dates</Link>,
        }}
      />
      <AnnouncementsSection page={series.announcements} all={`series=${id}`} />
      {!isOwner && <RegularOffer series={series} />}
      <Section
        title="Coming dates"
        lead={timeZone !== VIEWER_ZONE && `In your own zone, ${zoneName(VIEWER_ZONE)}.`}
        actions={viewerCanManage && series.repeat && <ExtendButton series={series} />}
      >
        <ComingDates series={series} />
      </Section>
      {(series.visibility === "PUBLIC" || viewerIsRegular || viewerCanManage) && <Regulars series={series} />}
    </Page>
  );
}

export function SeriesPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(api.SeriesById, { variables: { id, inviteCode: useInviteCode() } })}>
      {({ series }) => (series ? <Details key={id} series={series} /> : <Missing what="series" />)}
    </Loaded>
  );
}
