import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { Action } from "../ui/action.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Menu } from "../ui/menu.tsx";
import { Prose } from "../ui/prose.tsx";
import { toast } from "../ui/toast.tsx";

export const PROOFS: Record<api.QuestProof, string> = {
  HONOR: "On your honour",
  APPROVAL: "Needs the author's approval",
  MATCH_WIN: "Needs a win in the arcade",
  RECORDED_WIN: "Needs a confirmed win at the table",
};

interface Props {
  quest: api.QuestCardFragment;
}

function TakerActions({ quest: { id, proof, awaitsReview, reward, game } }: Props): ReactElement {
  const mutate = useMutate();
  async function finish(): Promise<void> {
    const { status } = (await mutate(api.FinishQuest, { id })).finishQuest.quest;
    toast(status === "FINISHED" ? `Quest finished. You earned ${count(reward, "point")}.` : "Handed in for review.");
  }
  return (
    <>
      <Action run={() => mutate(api.DeclineQuest, { id })}>Decline</Action>
      {proof === "MATCH_WIN" ? (
        <Link className="button primary" to="/arcade">
          Play
        </Link>
      ) : proof === "RECORDED_WIN" ? (
        <Link className="button primary" to={`/plays/new?game=${game?.id}`}>
          Log a play
        </Link>
      ) : (
        !awaitsReview && (
          <Action tone="primary" run={finish}>
            Finish
          </Action>
        )
      )}
    </>
  );
}

function ManagerActions({ quest: { id, name, status, awaitsReview } }: Props): ReactElement {
  const mutate = useMutate();
  if (awaitsReview) {
    return (
      <>
        <Action run={() => mutate(api.ReviewQuest, { id, approve: false })}>Send back</Action>
        <Action
          tone="primary"
          run={() =>
            mutate(api.ReviewQuest, { id, approve: true }).then(() => toast(`“${name}” is approved and paid.`))
          }
        >
          Approve
        </Action>
      </>
    );
  }
  return (
    <>
      {status === "ACTIVE" && <Action run={() => mutate(api.ReleaseQuest, { id })}>Release</Action>}
      <Action
        confirm={{ question: `Delete “${name}”?`, consequence: "No one earns its reward." }}
        run={() => mutate(api.DeleteQuest, { id })}
      >
        Delete
      </Action>
    </>
  );
}

export function QuestCard({ quest }: Props): ReactElement {
  const mutate = useMutate();
  const { id, name, description, reward, status, proof, awaitsReview, author, taker, region, game } = quest;
  const isMine = taker?.id === useViewer().id;
  return (
    <article className="row">
      <div className="body">
        <div className="chips">
          <h3 className="title">{name}</h3>
          <span className="badge gold">{count(reward, "point")}</span>
          {awaitsReview && <span className="badge">Waits for review</span>}
        </div>
        <Prose text={description} isDescription />
        <p className="muted">
          {joinWithDots(
            region.name,
            author && `by ${author.name}`,
            game?.name,
            PROOFS[proof],
            taker && `${status === "FINISHED" ? "finished" : "taken"} by ${taker.name}`,
          )}
        </p>
      </div>
      <div className="actions">
        {status !== "FINISHED" && (
          <>
            {isMine ? <TakerActions quest={quest} /> : quest.viewerCanManage && <ManagerActions quest={quest} />}
            {quest.viewerCanTake && (
              <Action
                tone="primary"
                run={() =>
                  mutate(api.TakeQuest, { id }).then(() => toast(`You took “${name}”. It is now your current quest.`))
                }
              >
                Take
              </Action>
            )}
          </>
        )}
        <Menu label={`More for ${name}`} isCompact>
          <ReportButton nodeId={quest.nodeId} what="quest" author={author} />
        </Menu>
      </div>
    </article>
  );
}
