import { useQuery } from "@apollo/client/react";
import { upperFirst } from "es-toolkit";
import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { DeletePlayer, RemovableContent, SetSuspended, type ManagedPlayerFragment } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Checkbox, TextArea } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Values } from "../ui/form-values.ts";
import { Loaded } from "../ui/loaded.tsx";

/** Shows what would go before it is asked for. */
function RemoveContentField({ playerId }: { playerId: string }): ReactElement {
  return (
    <Loaded result={useQuery(RemovableContent, { variables: { playerId }, fetchPolicy: "no-cache" })}>
      {({ removableContent: counts }) =>
        counts.length === 0 ? (
          <p className="muted">They have put nothing up.</p>
        ) : (
          <>
            <Checkbox name="removeContent" label="Also remove what they put up, for good" />
            <ul className="bullets">
              {counts.map(({ what, count: amount }) => (
                <li key={what}>
                  {upperFirst(what)}: {amount.toLocaleString()}
                </li>
              ))}
            </ul>
            <p className="muted">
              Their sessions are then cancelled with notice, and the points and ratings that came of the rest go too.
            </p>
          </>
        )
      }
    </Loaded>
  );
}

export function ShutOutActions({ player }: { player: ManagedPlayerFragment }): ReactElement | null {
  const mutate = useMutate();
  const { id: playerId, username, isSuspended, suspensionReason } = player;
  if (useViewer().id === playerId) return null;

  function suspend(values: Values): Promise<unknown> {
    return mutate(SetSuspended, {
      playerId,
      suspended: true,
      reason: values.optional("reason"),
      removeContent: values.has("removeContent"),
    });
  }

  return (
    <>
      <hr />
      {isSuspended && (
        <p className="notice">They are suspended. {suspensionReason && `The reason: “${suspensionReason}”`}</p>
      )}
      <div className="actions">
        {isSuspended && (
          <Action run={() => mutate(SetSuspended, { playerId, suspended: false })}>Lift the suspension</Action>
        )}
        <FormButton
          label={isSuspended ? "Remove what they put up" : "Suspend"}
          title={isSuspended ? `Remove what ${username} put up?` : `Suspend ${username}?`}
          tone="danger"
          onSubmit={suspend}
        >
          {!isSuspended && (
            <>
              <p>They are logged out, and lose their coming seats. You can let them back in later.</p>
              <TextArea name="reason" label="Reason" hint="Optional. They read it when they try to log in." />
            </>
          )}
          <RemoveContentField playerId={playerId} />
        </FormButton>
        <FormButton
          label="Delete the account"
          title={`Delete the account of ${username}?`}
          tone="danger"
          onSubmit={(values) => mutate(DeletePlayer, { playerId, removeContent: values.has("removeContent") })}
        >
          <p>Their profile and seats go for good, and their coming sessions pass to others.</p>
          <RemoveContentField playerId={playerId} />
        </FormButton>
      </div>
    </>
  );
}
