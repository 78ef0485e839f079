import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { CurrentQuest, type Engine } from "../generated/operations.ts";

const STANDARD: Record<Engine, string> = {
  ADVENTURE: "the built-in world",
  MAZE: "the built-in maze",
  BALLWAR: "the usual settings, with no balls added or switched",
};

interface Props {
  engine: Engine;
  /** It has the built-in scenario and the usual settings. */
  isStandard: boolean;
  /** A match that is yet to be started has neither of these. */
  startedAt?: string;
  finishedAt?: string | null;
}

/** A page with a `QuestNote` calls this, so that the quest comes along with its own data. */
export function useFreshQuest(): void {
  useQuery(CurrentQuest);
}

/** Says why a win would not settle the arcade quest that the viewer holds. It shows nothing if a win would. */
export function QuestNote({ engine, isStandard, startedAt, finishedAt }: Props): ReactElement | null {
  const quest = useQuery(CurrentQuest, { fetchPolicy: "cache-only" }).data?.me?.currentQuest;
  const takenAt = quest?.takenAt ?? "";
  if (quest?.proof !== "MATCH_WIN" || (finishedAt && finishedAt < takenAt)) return null;
  const need = [
    quest.game?.engine !== engine && `a win in ${quest.game?.name ?? "another game"}`,
    !isStandard && STANDARD[engine],
    startedAt && startedAt < takenAt && "a match begun after you took it",
  ].find(Boolean);
  if (!need) return null;
  return (
    <p className="quest-note">
      This {finishedAt ? "did not" : "cannot"} count for your quest “{quest.name}”, which needs {need}.
    </p>
  );
}
