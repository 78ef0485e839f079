import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { IfShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { ChangeEmail, ChangePassword, OwnAccount, UpdateProfile } from "../generated/operations.ts";
import { Avatar } from "../pictures/cover.tsx";
import { PictureButton } from "../pictures/picture-button.tsx";
import { RegionSelect } from "../quests/regions.tsx";
import { Checkbox, Field, PasswordField, Select, TextArea } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";
import { zoneOptions } from "../ui/zoned-time.ts";
import { ConfirmField } from "./confirm-field.tsx";

export function ProfileForm(): ReactElement {
  const viewer = useViewer();
  const { name, username, bio, region, timeZone, showsEmail } = viewer;
  const mutate = useMutate();
  async function save(values: Values): Promise<void> {
    const input = {
      name: values.text("name"),
      username: values.text("username"),
      bio: values.optional("bio"),
      regionId: values.optional("regionId"),
      timeZone: values.text("timeZone"),
      showsEmail: values.has("showsEmail"),
    };
    await mutate(UpdateProfile, { input: values.changes(input) });
    toast("Your profile is saved.");
  }
  return (
    <Section title="Profile" isCard>
      <div className="portrait">
        <Avatar {...viewer} />
        <PictureButton nodeId={viewer.nodeId} hasPicture={Boolean(viewer.picture)} />
      </div>
      <Form
        submit="Save profile"
        saved={{ name, username, bio: bio ?? "", regionId: region?.id ?? "", timeZone, showsEmail }}
        onSubmit={save}
      >
        <Field name="name" label="Name" required />
        <Field name="username" label="Username" required autoCapitalize="none" />
        <TextArea name="bio" label="About you" hint="Every member sees this." />
        <IfShown part="QUESTS">
          <RegionSelect label="Home region" none="None" />
        </IfShown>
        <Select
          name="timeZone"
          label="Time zone"
          hint="Your notifications give times in this zone."
          options={zoneOptions(timeZone)}
        />
        <Checkbox name="showsEmail" label="Show my e-mail address to members" />
      </Form>
    </Section>
  );
}

export function EmailForm(): ReactElement {
  const mutate = useMutate();
  async function save(values: Values): Promise<void> {
    await mutate(ChangeEmail, { email: values.text("email"), password: values.text("password") });
    toast("Your e-mail address is changed.");
  }
  return (
    <Section title="E-mail" lead={useViewer().email} isCard>
      <Form submit="Change e-mail" onSubmit={save} resets>
        <Field name="email" label="New address" required inputMode="email" autoCapitalize="none" />
        <ConfirmField />
      </Form>
    </Section>
  );
}

export function PasswordForm(): ReactElement {
  const isFirst = useQuery(OwnAccount).data?.account.hasPassword === false;
  const mutate = useMutate();
  async function save(values: Values): Promise<void> {
    await mutate(ChangePassword, {
      currentPassword: values.text("currentPassword"),
      newPassword: values.text("newPassword"),
    });
    toast(`Your password is ${isFirst ? "set" : "changed"}.`);
  }
  return (
    <Section
      title="Password"
      lead={`${isFirst ? "You have none. Setting one" : "Changing it"} ends your other logins and tokens.`}
      isCard
    >
      <Form submit={isFirst ? "Set password" : "Change password"} onSubmit={save} resets>
        <ConfirmField name="currentPassword" label="Current password" />
        <PasswordField name="newPassword" label="New password" isNew />
      </Form>
    </Section>
  );
}
