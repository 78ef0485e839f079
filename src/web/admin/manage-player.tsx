import { type ReactElement, useState } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import {
  AwardPoints,
  CreatePasswordReset,
  DeletePlayer,
  type PlayerRowFragment,
  type Role,
  UpdatePlayer,
} from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Copyable } from "../ui/copyable.tsx";
import { Checkbox, Field, Select } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { count } from "../ui/format.ts";

const ROLES: [Role, string][] = [
  ["MEMBER", "Member"],
  ["BOT", "Bot"],
  ["ADMIN", "Admin"],
];

function DeleteButton({ player: { id, username } }: { player: PlayerRowFragment }): ReactElement | null {
  const mutate = useMutate();
  if (useViewer().id === id) return null;
  const consequence = "Their profile, points and seats go for good, and their coming sessions pass to others.";
  return (
    <>
      <hr />
      <div className="actions">
        <Action
          confirm={{ question: `Delete the account of ${username}?`, consequence }}
          run={() => mutate(DeletePlayer, { playerId: id })}
        >
          Delete the account
        </Action>
      </div>
    </>
  );
}

export function ManagePlayer({ player, close }: { player: PlayerRowFragment; close: () => void }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [code, setCode] = useState<string | null>(null);
  const [score, setScore] = useState<number>();
  const { id: playerId, name, username } = player;

  async function save(values: Values): Promise<void> {
    const input = values.changes({
      name: values.text("name"),
      username: values.text("username"),
      role: values.text("role") as Role,
      isSuspended: values.has("isSuspended"),
    });
    await mutate(UpdatePlayer, { playerId, input });
    close();
  }
  async function award(values: Values): Promise<void> {
    const variables = { playerId, points: Number(values.text("points")), reason: values.text("reason") };
    setScore((await mutate(AwardPoints, variables)).awardPoints.score);
  }

  return (
    <>
      <Form
        submit="Save"
        saved={{ name, username, role: player.role, isSuspended: player.isSuspended }}
        onSubmit={save}
      >
        <Field name="name" label="Name" required isShort />
        <Field name="username" label="Username" required isShort autoCapitalize="none" />
        <Select
          name="role"
          label="Role"
          options={ROLES}
          hint="A bot can join and leave public sessions for other players."
        />
        <Checkbox name="isSuspended" label="Suspended: logged out, and loses their coming seats" />
      </Form>
      <hr />
      <Form
        submit="Make a reset link"
        tone="plain"
        onSubmit={async () => setCode((await mutate(CreatePasswordReset, { playerId })).createPasswordReset)}
      >
        <p>A reset link lets them set a new password. It works once, for an hour.</p>
        {code && <Copyable label="Reset link" text={`${location.origin}/reset#${code}`} />}
      </Form>
      <hr />
      <Form submit="Award points" tone="plain" onSubmit={award} resets>
        <Field name="points" label="Points" type="number" required isShort hint="Below zero takes some away." />
        <Field name="reason" label="Reason" required isShort />
        {score !== undefined && <p role="status">They now have {count(score, "point")}.</p>}
      </Form>
      <DeleteButton player={player} />
    </>
  );
}
