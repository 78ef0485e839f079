import type { ReactElement } from "react";
import { Link } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { Reports, ResolveReport, type ReportRowFragment } from "../generated/operations.ts";
import { TextArea } from "../ui/fields.tsx";
import { ChipFilter, useFilters } from "../ui/filters.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Prose } from "../ui/prose.tsx";
import "./admin.css";
import { ManageButton } from "./manage-player.tsx";
import { pathOfSubject } from "./subjects.ts";

function ReportCard({ report }: { report: ReportRowFragment }): ReactElement {
  const mutate = useMutate();
  const {
    id,
    subject,
    subjectType,
    snapshot,
    pictureUrl,
    reason,
    reporter,
    reported,
    createdAt,
    resolvedAt,
    resolution,
  } = report;
  const path = subject && pathOfSubject(subject);
  return (
    <article className="body stack">
      <div>
        <p className="title">
          {subjectType}
          {reported && subjectType !== "Player" && ` by ${reported.name}`}
        </p>
        <p className="muted">
          {joinWithDots(
            reporter && `Reported by ${reporter.name}`,
            formatInstant(createdAt),
            !subject && "deleted since",
          )}
        </p>
      </div>
      <Prose text={reason} />
      <blockquote className="snapshot">
        <p className="muted">As it was then</p>
        <p className="prose">{snapshot}</p>
        {pictureUrl && <img src={pictureUrl} alt="Its picture" />}
      </blockquote>
      {resolvedAt && <p className="muted">{joinWithDots(`Resolved ${formatInstant(resolvedAt)}`, resolution)}</p>}
      <div className="actions">
        {path && (
          <Link className="button" to={path}>
            See it now
          </Link>
        )}
        {reported && <ManageButton player={reported} label={`Manage ${reported.name}`} />}
        {!resolvedAt && (
          <FormButton
            label="Resolve"
            onSubmit={(values) => mutate(ResolveReport, { id, resolution: values.optional("resolution") })}
          >
            <TextArea name="resolution" label="What was done" hint="Optional. Only admins see it." />
          </FormButton>
        )}
      </div>
    </article>
  );
}

export function ReportsSection(): ReactElement {
  const isResolved = useFilters()[0].has("resolved");
  return (
    <Section title="Reports" actions={<ChipFilter name="resolved" label="Resolved" />}>
      <PagedList
        query={Reports}
        variables={{ isResolved }}
        pick={({ reports }) => reports}
        empty={isResolved ? "None was resolved in the last 90 days." : "No report is waiting."}
      >
        {(report) => <ReportCard report={report} />}
      </PagedList>
    </Section>
  );
}
