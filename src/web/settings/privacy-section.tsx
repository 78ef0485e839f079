import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { Blocks, UpdateProfile, type BlocksQuery } from "../generated/operations.ts";
import { BlockButton } from "../moderation/block-button.tsx";
import { PlayerLine } from "../players/player-line.tsx";
import { Checkbox } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";

function Privacy({ account: { hidesComingSessions, blockedPlayers } }: BlocksQuery): ReactElement {
  const mutate = useMutate();

  async function save(values: Values): Promise<void> {
    await mutate(UpdateProfile, { input: { hidesComingSessions: values.has("hidesComingSessions") } });
    toast("Your choice is saved.");
  }

  return (
    <>
      <Section
        title="Where you will be"
        lead="Admins can always look this up, and each session still shows who is coming."
        isCard
      >
        <Form submit="Save choice" saved={{ hidesComingSessions }} onSubmit={save}>
          <Checkbox name="hidesComingSessions" label="Keep other members from listing my coming sessions" />
        </Form>
      </Section>
      <Section title="Blocked members" lead="Block someone from the menu on their page.">
        {blockedPlayers.length === 0 ? (
          <p className="empty">You have blocked no one.</p>
        ) : (
          <ul className="list tight">
            {blockedPlayers.map((player) => (
              <li key={player.id}>
                <PlayerLine player={player} />
                <BlockButton player={player} isBlocked />
              </li>
            ))}
          </ul>
        )}
      </Section>
    </>
  );
}

export function PrivacySection(): ReactElement {
  return <Loaded result={useQuery(Blocks)}>{(data) => <Privacy {...data} />}</Loaded>;
}
