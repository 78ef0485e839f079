import type { ReactElement } from "react";
import type { FullSessionFragment } from "../generated/operations.ts";
import { Checkbox } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";

interface Props {
  session: FullSessionFragment;
}

export function LaterToo({ session }: Props): ReactElement | null {
  // The server passes over the dates that the viewer does not host.
  return session.series?.viewerCanManage ? (
    <Checkbox name="andLater" label="Also the later sessions of this series" />
  ) : null;
}

interface ActionProps extends Props {
  question: string;
  consequence: string;
  run: (andLater: boolean) => Promise<unknown>;
  children: string;
}

/** Asks before it acts, and in a series offers to do the same for the later dates. */
export function LaterTooAction({ session, question, consequence, run, children }: ActionProps): ReactElement {
  return (
    <FormButton label={children} title={question} tone="danger" onSubmit={(values) => run(values.has("andLater"))}>
      <p>{consequence}</p>
      <LaterToo session={session} />
    </FormButton>
  );
}
