import { useQuery } from "@apollo/client/react";
import { omit } from "es-toolkit";
import type { ReactElement, ReactNode } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { ClubForAdmins, UpdateClub, type ClubForAdminsQuery, type UpdateClubInput } from "../generated/operations.ts";
import { Checkbox } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { toast } from "../ui/toast.tsx";
import type { Saved } from "../ui/use-drafts.ts";

export type Club = ClubForAdminsQuery["clubSettings"];

type Name = keyof UpdateClubInput;

interface Lock {
  disabled?: true;
  hint?: string;
}

const LOCKED_HINT = "Locked: it is set in the server's environment.";

/** Spread this last on a field, so that a locked one says so in place of its own hint. */
export function lockOf({ lockedFields }: Club, name: Name): Lock {
  return lockedFields.includes(name) ? { disabled: true, hint: LOCKED_HINT } : {};
}

export function LockableCheckbox({ club, name, label }: { club: Club; name: Name; label: string }): ReactElement {
  const { disabled, hint } = lockOf(club, name);
  return (
    <>
      <Checkbox {...{ name, label, disabled }} />
      {hint && <small className="muted">{hint}</small>}
    </>
  );
}

interface Props {
  club: Club;
  saved: Saved;
  /** Gives the changes to send. */
  read: (values: Values) => UpdateClubInput;
  children: ReactNode;
}

export function ClubForm({ club, saved, read, children }: Props): ReactElement {
  const mutate = useMutate();

  async function save(values: Values): Promise<void> {
    await mutate(UpdateClub, { input: omit(read(values), club.lockedFields as Name[]) });
    toast("The settings are saved.");
  }

  return (
    <Form submit="Save" saved={saved} onSubmit={save}>
      {children}
    </Form>
  );
}

export function WithClub({ children }: { children: (club: Club) => ReactNode }): ReactElement {
  return (
    <div className="narrow page">
      <Loaded result={useQuery(ClubForAdmins)}>{({ clubSettings }) => children(clubSettings)}</Loaded>
    </div>
  );
}
