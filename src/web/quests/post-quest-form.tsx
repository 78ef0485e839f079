import { useQuery } from "@apollo/client/react";
import { useState, type ReactElement } from "react";
import { useIsShown } from "../app/parts.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { GamePicker } from "../games/game-picker.tsx";
import { Games, PostQuest, type QuestProof } from "../generated/operations.ts";
import { Field, Select, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { toast } from "../ui/toast.tsx";
import { PROOFS } from "./quest-card.tsx";
import { RegionSelect } from "./regions.tsx";

export function PostQuestForm({ regionId, close }: { regionId: string | null; close: () => void }): ReactElement {
  const mutate = useMutate();
  const [proof, setProof] = useState<QuestProof>("HONOR");
  const isOffered: Partial<Record<string, boolean>> = {
    MATCH_WIN: useIsShown("ARCADE"),
    RECORDED_WIN: useIsShown("PLAYS"),
  };
  const builtIn = useQuery(Games, { variables: { filter: { isBuiltIn: true } } }).data?.games.edges ?? [];
  async function post(values: Values): Promise<void> {
    const input = {
      name: values.text("name"),
      description: values.text("description"),
      regionId: values.text("regionId"),
      gameId: values.optional("gameId"),
      proof,
    };
    await mutate(PostQuest, { input });
    toast(`“${input.name}” is on the board.`);
    close();
  }
  return (
    <Form submit="Post" onSubmit={post} onCancel={close}>
      <Field name="name" label="Name" required />
      <TextArea name="description" label="What is to be done" required />
      <RegionSelect label="Region" initial={regionId} />
      <Select
        name="proof"
        label="Proof"
        options={Object.entries(PROOFS).filter(([key]) => isOffered[key] !== false)}
        onChange={({ target }) => setProof(target.value as QuestProof)}
      />
      {proof === "MATCH_WIN" && (
        <Select name="gameId" label="Game" options={builtIn.map(({ node }) => [node.id, node.name])} />
      )}
      {proof === "RECORDED_WIN" && <GamePicker name="gameId" required />}
    </Form>
  );
}
