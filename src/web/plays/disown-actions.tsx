import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import * as api from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { count } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";

const FINAL = "Whoever logged it is told, and only you can put your name back.";

export function DisownButton({ id, onDisowned }: { id: string; onDisowned: () => void }): ReactElement {
  const mutate = useMutate();
  return (
    <Action
      confirm={{
        question: "Take your name off this play?",
        consequence: `It leaves your statistics, and is no longer confirmed. ${FINAL}`,
      }}
      run={() => mutate(api.DisownPlay, { id }).then(onDisowned)}
    >
      I was not there
    </Action>
  );
}

export function ReclaimButton({ id }: { id: string }): ReactElement {
  const mutate = useMutate();
  const viewerId = useViewer().id;
  async function reclaim(): Promise<void> {
    const { reclaimPlay } = await mutate(api.ReclaimPlay, { id });
    if (!reclaimPlay?.results.some(({ player }) => player?.id === viewerId))
      toast("Your result has been changed since. Whoever logged the play can now name you again.");
  }
  return <Action run={reclaim}>I was there after all</Action>;
}

/** Offers to disown all that another member has logged of the viewer. It shows nothing if there is no such play. */
export function PlaysOfLogger({
  id,
  named,
  disowned,
}: {
  id: string;
  named: number;
  disowned: number;
}): ReactElement | null {
  const mutate = useMutate();
  if (named + disowned === 0) return null;
  return (
    <Section title="Plays that they logged with you">
      <p>
        You are named in {count(named, "play")}
        {disowned > 0 && `, and have taken your name off ${disowned}`}.
      </p>
      <div className="actions">
        {named > 0 && (
          <Action
            confirm={{
              question: `Take your name off ${count(named, "play")}?`,
              consequence: `Each leaves your statistics, and is no longer confirmed. ${FINAL}`,
            }}
            run={() =>
              mutate(api.DisownPlaysLoggedBy, { id }).then(({ disownPlaysLoggedBy: plays }) =>
                toast(`Your name is being taken off ${count(plays, "play")}.`),
              )
            }
          >
            I was in none of them
          </Action>
        )}
        {disowned > 0 && <Action run={() => mutate(api.ReclaimPlaysLoggedBy, { id })}>Put my name back</Action>}
      </div>
    </Section>
  );
}
