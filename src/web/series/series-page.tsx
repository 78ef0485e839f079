import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Link, useParams } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Cover } from "../pictures/cover.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { useInviteCode } from "../sessions/invite-code.ts";
import { InviteLink } from "../sessions/invite-link.tsx";
import { Action } from "../ui/action.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Facts, Missing, Page, Section } from "../ui/page.tsx";
import { zoneName } from "../ui/zoned-time.ts";
import { ExtendButton } from "./extend-series.tsx";
import { RegularOffer } from "./regular-offer.tsx";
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
  const [namesake] = [...series.next.edges, ...series.latest.edges];
  return (
    <Page
      title={namesake?.node.displayName ?? "A series"}
      lead={
        <span className="chips">
          {describeRule(series, series.nextStarts[0])}
          {series.repeat && timeZone !== VIEWER_ZONE && ` in ${timeZone}`}
          {viewerIsRegular && <span className="badge good">You are a regular</span>}
          {series.viewerWasRemoved && <span className="badge bad">You were removed</span>}
          {series.visibility === "PRIVATE" && <span className="badge">Private</span>}
        </span>
      }
      cover={series.picture && <Cover id={id} picture={series.picture} shape="banner" />}
      actions={
        <>
          {viewerCanManage && <PictureButton nodeId={series.nodeId} hasPicture={Boolean(series.picture)} />}
          {viewerIsRegular && <LeaveButton series={series} />}
        </>
      }
    >
      <Facts
        facts={{
          "Time zone": timeZone,
          Owner: owner && <Link to={`/players/${owner.id}`}>{owner.name}</Link>,
          History: <Link to={`/sessions?series=${id}&state=ended`}>Its past dates</Link>,
        }}
      />
      {!isOwner && <RegularOffer series={series} />}
      <Section
        title="Coming dates"
        lead={timeZone !== VIEWER_ZONE && `In your own zone, ${zoneName(VIEWER_ZONE)}.`}
        actions={viewerCanManage && series.repeat && <ExtendButton series={series} />}
      >
        <ComingDates id={id} />
      </Section>
      {(series.visibility === "PUBLIC" || viewerIsRegular || viewerCanManage) && <Regulars series={series} />}
      {viewerCanManage && (
        <InviteLink
          inviteCode={series.inviteCode}
          path={`/series/${id}`}
          lead="Any member with this link can see its dates, join them and become a regular. A date that was made private alone, or handed on, has only its own link."
          reset={() => mutate(api.ResetSeriesInviteCode, { id })}
        />
      )}
    </Page>
  );
}

export function SeriesPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(api.SeriesById, { variables: { id, inviteCode: useInviteCode() } })}>
      {({ series }) => (series ? <Details series={series} /> : <Missing what="series" />)}
    </Loaded>
  );
}
