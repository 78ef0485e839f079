import type { ReactElement } from "react";
import type { JoinPolicy, UpdateClubInput } from "../generated/operations.ts";
import { Field, Select } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { useTyped } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { ClubForm, LockableCheckbox, lockOf, WithClub, type Club } from "./club-form.tsx";

const POLICIES: [JoinPolicy, string][] = [
  ["OPEN", "Anyone"],
  ["CODE", "Whoever has the sign-up code"],
  ["APPROVAL", "Anyone may ask, and an admin approves"],
  ["INVITATION", "Only those who are invited"],
];

function JoiningFields({ club }: { club: Club }): ReactElement {
  const policy = useTyped().joinPolicy ?? club.about.joinPolicy;
  return (
    <>
      <Select
        name="joinPolicy"
        label="Who may join"
        options={POLICIES}
        hint="An invitation always lets someone in."
        {...lockOf(club, "joinPolicy")}
      />
      {policy === "CODE" && (
        <Field name="signUpCode" label="Sign-up code" required autoCapitalize="none" {...lockOf(club, "signUpCode")} />
      )}
      <LockableCheckbox
        club={club}
        name="hasPublicSchedule"
        label="Show the coming public sessions to anyone, without names or places"
      />
    </>
  );
}

function JoiningForm({ club }: { club: Club }): ReactElement {
  const { joinPolicy, hasPublicSchedule, chosenFields } = club.about;

  function read(values: Values): UpdateClubInput {
    const policy = { joinPolicy: values.text("joinPolicy") as JoinPolicy };
    const rest = { signUpCode: values.optional("signUpCode"), hasPublicSchedule: values.has("hasPublicSchedule") };
    // Saving the default is a choice too.
    return { ...(chosenFields.includes("joinPolicy") ? values.changes(policy) : policy), ...values.changes(rest) };
  }

  return (
    <Section title="Joining" lead="Members see each other's names, and the places of public sessions." isCard>
      <ClubForm club={club} saved={{ joinPolicy, hasPublicSchedule, signUpCode: club.signUpCode ?? "" }} read={read}>
        <JoiningFields club={club} />
      </ClubForm>
    </Section>
  );
}

export function JoiningSection(): ReactElement {
  return <WithClub>{(club) => <JoiningForm club={club} />}</WithClub>;
}
