import type { ReactElement } from "react";
import { useNavigate } from "react-router";
import { useMutate } from "../client/use-mutate.ts";
import { type GameRowFragment, MergeGames } from "../generated/operations.ts";
import { FormButton } from "../ui/form-button.tsx";
import type { Values } from "../ui/form-values.ts";
import { GamePicker } from "./game-picker.tsx";

export const MERGING =
  "Its sessions, polls, quests, shelves and plays move to the other game, which also gains the facts and genres that it lacks. This cannot be undone.";

export function MergeButton({ game }: { game: GameRowFragment }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const navigate = useNavigate();
  async function merge(values: Values): Promise<void> {
    const keepId = values.text("keepId");
    await mutate(MergeGames, { keepId, dropId: game.id });
    await navigate(`/games/${keepId}`, { replace: true });
  }
  return (
    <FormButton label="Merge" title={`Merge ${game.name} into another game`} tone="danger" onSubmit={merge}>
      <p>{MERGING}</p>
      <GamePicker name="keepId" required except={game.id} />
    </FormButton>
  );
}
