import { useApolloClient } from "@apollo/client/react";
import { sortBy } from "es-toolkit";
import { Check, CircleQuestionMark, Hourglass, type LucideIcon, X } from "lucide-react";
import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { costOfLeaving } from "../sessions/seat-costs.ts";
import { Action, type Confirmation } from "../ui/action.tsx";
import { formatDay } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import "./series.css";

type Answer = api.RegularAttendance;
type GridDate = api.SeriesDetailsFragment["grid"]["edges"][number]["node"];

const MARKS: Record<Answer, [label: string, icon: LucideIcon, tone: string]> = {
  COMING: ["Coming", Check, "good"],
  WAITING: ["Waiting", Hourglass, "gold"],
  UNSURE: ["Unsure", CircleQuestionMark, "gold"],
  SKIPPING: ["Skipping", X, "bad"],
};

function Mark({ answer }: { answer: Answer }): ReactElement {
  const [label, Icon, tone] = MARKS[answer];
  return (
    <span className={`badge ${tone}`} title={label}>
      <Icon role="img" aria-label={label} />
    </span>
  );
}

/** It asks first only where the seat would go to someone else, or take guests with it. */
function OwnAnswer({ date: { id }, answer }: { date: GridDate; answer: Answer }): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate();
  const isBooked = answer === "COMING" || answer === "WAITING";

  async function askIfCostly(): Promise<Confirmation | null> {
    const consequence = isBooked ? await costOfLeaving(client, id) : "";
    return consequence ? { question: "Give up your place?", consequence } : null;
  }

  return (
    <div className="own-answer" data-repeats>
      <Action
        tone="compact"
        icon={MARKS[answer === "WAITING" ? answer : "COMING"][1]}
        isPressed={isBooked}
        run={() => mutate(api.JoinWaitlist, { id })}
      >
        {answer === "WAITING" ? "Waiting" : "Coming"}
      </Action>
      {(["UNSURE", "SKIPPING"] as const).map((choice) => (
        <Action
          key={choice}
          tone="compact"
          icon={MARKS[choice][1]}
          isPressed={answer === choice}
          confirm={askIfCostly}
          run={() =>
            mutate(api.SetReply, { id, reply: choice === "UNSURE" ? "MAYBE" : "CANNOT_COME", giveUpSeat: true })
          }
        >
          {MARKS[choice][0]}
        </Action>
      ))}
    </div>
  );
}

export function RegularsGrid({ series }: { series: api.SeriesDetailsFragment }): ReactElement | null {
  const viewerId = useViewer().id;
  const dates = series.grid.edges.map(({ node }) => node);
  const everyone = dates[0]?.regularAnswers.map(({ player }) => player) ?? [];
  const regulars = sortBy(everyone, [({ id }) => Number(id !== viewerId)]);
  if (!series.viewerIsRegular && !regulars.some(({ id }) => id !== series.owner?.id)) return null;
  return (
    <Section title="Who is coming">
      <div className="card scrolls" tabIndex={0} role="group" aria-label="Regulars by date">
        <table className="regulars-grid">
          <thead>
            <tr>
              <th>Date</th>
              {regulars.map(({ id, name }) => (
                <th key={id}>{id === viewerId ? "You" : name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {dates.map((date) => (
              <tr key={date.id}>
                <th scope="row">{formatDay(date.startsAt)}</th>
                {regulars.map(({ id }) => {
                  const answer = date.regularAnswers.find(({ player }) => player.id === id)?.answer ?? "SKIPPING";
                  return (
                    <td key={id}>{id === viewerId ? <OwnAnswer {...{ date, answer }} /> : <Mark answer={answer} />}</td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
