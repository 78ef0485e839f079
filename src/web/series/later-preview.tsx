import { skipToken, useQuery } from "@apollo/client/react";
import { mapValues } from "es-toolkit";
import type { ReactElement } from "react";
import * as api from "../generated/operations.ts";
import { savedSession, typedStart } from "../sessions/session-values.ts";
import { Checkbox } from "../ui/fields.tsx";
import { useTyped } from "../ui/form.tsx";
import { count, listOf } from "../ui/format.ts";
import type { Saved } from "../ui/use-drafts.ts";
import { DatePreview } from "./date-preview.tsx";
import { laterEditOf, SPREADING_FIELDS } from "./later-edit.ts";

interface Props {
  session: api.FullSessionFragment;
  series: api.SeriesStandingFragment;
}

function FieldChanges({ sent, others }: { sent: Partial<Saved>; others: Saved[] }): ReactElement {
  const differing = (name: string): number =>
    name in sent ? others.filter((date) => date[name] !== sent[name]).length : 0;
  const changes = Object.entries(SPREADING_FIELDS)
    .filter(([name]) => differing(name) > 0)
    .map(([name, words]) => `${words} of ${count(differing(name), "other date")}`);
  const turned = differing("visibility");
  return (
    <p>
      {changes.length > 0
        ? `This changes ${listOf(changes)}.`
        : turned === 0 && "The details of the other dates stay as they are."}
      {turned > 0 && (
        <strong>{` It makes ${count(turned, "other date")} ${sent.visibility ? "private" : "public"}.`}</strong>
      )}
    </p>
  );
}

function Preview({ session, series }: Props): ReactElement {
  const typed = useTyped();
  const zone = series.timeZone;
  const saved = savedSession(session, zone);
  const shown = mapValues(saved, (value, name) =>
    typeof value === "boolean" ? name in typed : (typed[name]?.trim() ?? ""),
  );
  const edit = laterEditOf(series, { has: (name) => name in typed, wasEdited: (name) => shown[name] !== saved[name] });
  const startsAt = edit.isMoved ? typedStart(typed) : session.startsAt;
  const { data, error } = useQuery(
    api.PreviewSeriesChange,
    startsAt ? { variables: { id: session.id, startsAt, byRule: edit.byRule }, fetchPolicy: "no-cache" } : skipToken,
  );
  const changes = data?.previewSeriesChange;
  const sent = edit.sent(shown);
  const others = changes
    ?.filter((change) => change.session.id !== session.id)
    .map((change) => ({
      ...savedSession(change.session, zone),
      // A date that will not change counts as having the new value already.
      ...(change.keepsVisibility && { visibility: sent.visibility ?? true }),
    }));
  const hasPublicDates = series.visibility === "PUBLIC" || others?.some(({ visibility }) => visibility === false);
  const isPrivateAmongPublic = saved.visibility === true && !("visibility" in sent) && hasPublicDates;

  return (
    <>
      {isPrivateAmongPublic ? (
        <p className="notice">This date is private, but others are public. Every member will see what you edit here.</p>
      ) : (
        <Checkbox name="spreads" label="Give them this date's other details too" />
      )}
      {series.repeat && !edit.isMoved && <Checkbox name="linesUp" label="Line up their days and times with this one" />}
      {!series.repeat && edit.isMoved && (
        <p>This series has no rule, so each later date moves as far as this one does.</p>
      )}
      {others && <FieldChanges {...{ sent, others }} />}
      {startsAt && (
        <DatePreview
          {...{ zone, error }}
          starts={changes?.map((change) => change.startsAt)}
          were={changes?.map((change) => change.session.startsAt)}
        />
      )}
    </>
  );
}

/** Shows in the edit form what "also the later sessions" would do, once it is ticked. */
export function LaterPreview(props: Props): ReactElement | null {
  return useTyped().andLater ? <Preview {...props} /> : null;
}
