import type { ReactElement, ReactNode } from "react";
import type { FullSessionFragment } from "../generated/operations.ts";
import { Checkbox } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import type { Values } from "../ui/form-values.ts";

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
  run: (andLater: boolean, values: Values) => Promise<unknown>;
  /** These are further choices. */
  fields?: ReactNode;
  children: string;
}

/** Asks before it acts, and in a series offers to do the same for the later dates. */
export function LaterTooAction({ session, question, consequence, run, fields, children }: ActionProps): ReactElement {
  return (
    <FormButton
      label={children}
      title={question}
      tone="danger"
      onSubmit={(values) => run(values.has("andLater"), values)}
    >
      <p>{consequence}</p>
      <LaterToo session={session} />
      {fields}
    </FormButton>
  );
}
