import { type ReactElement, useState } from "react";
import { useMutate } from "../client/use-mutate.ts";
import {
  AwardPoints,
  CreatePasswordReset,
  type PlayerRowFragment,
  type Role,
  SetRole,
  SetSuspended,
} from "../generated/operations.ts";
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

export function ManagePlayer({ player, close }: { player: PlayerRowFragment; close: () => void }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [code, setCode] = useState<string | null>(null);
  const [score, setScore] = useState<number>();
  const playerId = player.id;

  async function save(values: Values): Promise<void> {
    const [role, suspended] = [values.text("role") as Role, values.has("isSuspended")];
    if (values.wasEdited("isSuspended")) await mutate(SetSuspended, { playerId, suspended });
    if (values.wasEdited("role")) await mutate(SetRole, { playerId, role });
    close();
  }
  async function award(values: Values): Promise<void> {
    const variables = { playerId, points: Number(values.text("points")), reason: values.text("reason") };
    setScore((await mutate(AwardPoints, variables)).awardPoints.score);
  }

  return (
    <>
      <Form submit="Save" saved={{ role: player.role, isSuspended: player.isSuspended }} onSubmit={save}>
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
    </>
  );
}
