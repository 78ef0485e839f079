import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { AddGuest, type FullSessionFragment, RemoveGuest } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Field } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { count } from "../ui/format.ts";

interface Props {
  session: FullSessionFragment;
}

function guestsOf({ guests }: FullSessionFragment, playerId: string): FullSessionFragment["guests"] {
  return guests.filter(({ broughtBy }) => broughtBy.id === playerId);
}

export function AddGuestButton({ session }: Props): ReactElement | null {
  const mutate = useMutate();
  const { id, guestsPerPlayer, viewerIsSeated, hasEnded, isCancelled } = session;
  const brought = guestsOf(session, useViewer().id).length;
  if (!viewerIsSeated || hasEnded || isCancelled || session.seatsLeft === 0 || brought >= guestsPerPlayer) return null;
  return (
    <FormButton
      label="Bring a guest"
      submit="Add"
      onSubmit={(values) => mutate(AddGuest, { id, name: values.text("name") })}
    >
      <Field
        name="name"
        label="Guest's name"
        required
        autoComplete="off"
        hint={`You may bring ${count(guestsPerPlayer, "guest")}. A guest needs a free seat, and leaves if you do.`}
      />
    </FormButton>
  );
}

export function GuestsOf({ session, playerId }: Props & { playerId: string }): ReactElement {
  const mutate = useMutate();
  const isViewer = useViewer().id === playerId;
  const canRemove = !session.hasEnded && (isViewer || session.viewerCanManage);
  return (
    <>
      {guestsOf(session, playerId).map(({ id, name }) => (
        <div key={id} className="guests actions" role="group" aria-label={`Guest ${name}`}>
          <span className="body">
            {name} <span className="badge">Guest</span>
          </span>
          {canRemove && (
            <Action
              tone="compact"
              icon={X}
              confirm={{
                question: `Remove ${name}?`,
                consequence: "Their seat is freed, for the next in line if anyone waits.",
              }}
              run={() => mutate(RemoveGuest, { id })}
            >
              Remove guest
            </Action>
          )}
        </div>
      ))}
    </>
  );
}
