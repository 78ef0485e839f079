import { useState, type ReactElement } from "react";
import { IfShown } from "../app/parts.tsx";
import { useMutate } from "../client/use-mutate.ts";
import {
  AwardPoints,
  CreatePasswordReset,
  SetAdminNote,
  UpdatePlayer,
  type ManagedPlayerFragment,
  type Role,
} from "../generated/operations.ts";
import { Copyable } from "../ui/copyable.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Field, Select, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { count, formatInstant, joinWithDots } from "../ui/format.ts";
import { Prose } from "../ui/prose.tsx";
import { ShutOutActions } from "./shut-out.tsx";

const ROLES: [Role, string][] = [
  ["MEMBER", "Member"],
  ["BOT", "Bot"],
  ["ADMIN", "Admin"],
];

function ManagePlayer({ player, close }: { player: ManagedPlayerFragment; close: () => void }): ReactElement {
  const mutate = useMutate({ refreshes: false });
  const [code, setCode] = useState<string | null>(null);
  const [score, setScore] = useState<number>();
  const { id: playerId, name, username } = player;

  async function save(values: Values): Promise<void> {
    const input = values.changes({
      name: values.text("name"),
      username: values.text("username"),
      role: values.text("role") as Role,
    });
    if (Object.keys(input).length > 0) await mutate(UpdatePlayer, { playerId, input });
    if (values.wasEdited("note")) await mutate(SetAdminNote, { playerId, note: values.optional("note") });
    close();
  }
  async function award(values: Values): Promise<void> {
    const variables = { playerId, points: Number(values.text("points")), reason: values.text("reason") };
    setScore((await mutate(AwardPoints, variables)).awardPoints.score);
  }

  return (
    <>
      <p className="muted">{joinWithDots(player.email, `joined ${formatInstant(player.createdAt)}`)}</p>
      {player.introduction && <Prose text={player.introduction} />}
      <Form submit="Save" saved={{ name, username, role: player.role, note: player.adminNote ?? "" }} onSubmit={save}>
        <Field name="name" label="Name" required isShort />
        <Field name="username" label="Username" required isShort autoCapitalize="none" />
        <Select
          name="role"
          label="Role"
          options={ROLES}
          hint="A bot can join and leave public sessions for other players."
        />
        <TextArea name="note" label="Note" hint="Only admins see it. It is in their own download of their data too." />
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
      <IfShown part="QUESTS">
        {" "}
        <hr />
        <Form submit="Award points" tone="plain" onSubmit={award} resets>
          <Field name="points" label="Points" type="number" required isShort hint="Below zero takes some away." />
          <Field name="reason" label="Reason" required isShort />
          {score !== undefined && <p role="status">They now have {count(score, "point")}.</p>}
        </Form>
      </IfShown>
      <ShutOutActions player={player} />
    </>
  );
}

export function ManageButton({
  player,
  label = "Manage",
}: {
  player: ManagedPlayerFragment;
  label?: string;
}): ReactElement {
  return (
    <DialogButton label={label} title={player.name}>
      {(close) => <ManagePlayer player={player} close={close} />}
    </DialogButton>
  );
}
