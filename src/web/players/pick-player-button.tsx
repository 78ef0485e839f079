import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Failure } from "../client/failure.ts";
import { PlayerByUsername } from "../generated/operations.ts";
import { Field } from "../ui/fields.tsx";
import { FormButton, type FormButtonProps } from "../ui/form-button.tsx";
import type { Values } from "../ui/form-values.ts";

interface Props extends Pick<FormButtonProps, "label" | "title" | "submit" | "children"> {
  onPick: (playerId: string, values: Values) => Promise<unknown>;
}

/** Asks for a username in a dialog, and hands on that player's id. */
export function PickPlayerButton({ submit = "Add", onPick, children, ...button }: Props): ReactElement {
  const client = useApolloClient();
  async function pick(values: Values): Promise<void> {
    const variables = { username: values.text("username") };
    const { data } = await client.query({ query: PlayerByUsername, variables, fetchPolicy: "no-cache" });
    if (!data?.playerByUsername) throw new Failure("No player has that username.", "username");
    await onPick(data.playerByUsername.id, values);
  }
  return (
    <FormButton {...button} submit={submit} onSubmit={pick}>
      <Field name="username" label="Username" required autoComplete="off" autoCapitalize="none" />
      {children}
    </FormButton>
  );
}
