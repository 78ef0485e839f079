import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { CreateToken, RevokeToken, Tokens } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Checkbox, Field } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { formatInstant, joinWithDots, startOfDay } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { ConfirmField } from "./confirm-field.tsx";

function NewToken({ close }: { close: () => void }): ReactElement {
  const mutate = useMutate();
  const [secret, setSecret] = useState<string | null>(null);
  async function create(values: Values): Promise<void> {
    const variables = {
      name: values.text("name"),
      password: values.text("password"),
      readOnly: values.has("readOnly"),
      expiresAt: startOfDay(values.optional("expiresAt"), 1),
    };
    setSecret((await mutate(CreateToken, variables)).createToken.token);
  }
  if (secret) {
    return (
      <>
        <p>Copy it now. It cannot be shown again.</p>
        <Copyable label="Token" text={secret} />
      </>
    );
  }
  return (
    <Form submit="Create token" onSubmit={create} onCancel={close}>
      <Field name="name" label="Name" required autoComplete="off" />
      <Field name="expiresAt" label="Last day" type="date" hint="With none, it works until it is revoked." />
      <ConfirmField />
      <Checkbox name="readOnly" label="Read-only" />
    </Form>
  );
}

export function TokensSection(): ReactElement {
  const mutate = useMutate();
  return (
    <Section
      title="Logins and tokens"
      lead="A token lets a bot act as you."
      actions={<DialogButton label="New token">{(close) => <NewToken close={close} />}</DialogButton>}
    >
      <Loaded result={useQuery(Tokens)}>
        {({ tokens }) => (
          <ul className="list">
            {tokens.map(({ id, name, createdAt, expiresAt, lastUsedAt, isCurrent, isReadOnly }) => (
              <li key={id}>
                <div className="body">
                  <span className="title">{name ?? "Login"}</span>
                  <p className="muted">
                    {joinWithDots(
                      `Since ${formatInstant(createdAt)}`,
                      lastUsedAt && `last used ${formatInstant(lastUsedAt)}`,
                      name && expiresAt && `ends ${formatInstant(expiresAt)}`,
                      isReadOnly && "read-only",
                    )}
                  </p>
                </div>
                {isCurrent ? (
                  <span className="badge good">This browser</span>
                ) : (
                  <Action
                    confirm={{
                      question: name ? `Revoke “${name}”?` : "End this login?",
                      consequence: name
                        ? "Whatever uses it stops working, and it cannot be brought back."
                        : "That browser or program is logged out.",
                    }}
                    run={() => mutate(RevokeToken, { id })}
                  >
                    Revoke
                  </Action>
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
