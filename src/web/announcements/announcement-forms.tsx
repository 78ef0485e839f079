import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import {
  AudienceOf,
  PostAnnouncement,
  UpdateAnnouncement,
  type AnnouncementCardFragment,
  type AudienceOfQuery,
} from "../generated/operations.ts";
import { DialogButton } from "../ui/dialog.tsx";
import { Field, TextArea } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { count, listOf, startOfDay, toLocalInputs } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { toast } from "../ui/toast.tsx";

/** With neither id, it is the whole club. */
export interface Addressee {
  sessionId?: string;
  seriesId?: string;
}

function AnnouncementFields(): ReactElement {
  return (
    <>
      <Field name="title" label="Title" required />
      <TextArea name="text" label="Text" rows={6} required hint="It may have links, *emphasis*, **bold** and lists." />
      <Field
        name="pinnedUntil"
        label="Pin it until"
        type="date"
        max="9999-12-30"
        hint="Optional. It leads Home through that day."
      />
    </>
  );
}

function announcementIn(values: Values): { title: string; text: string; pinnedUntil: string | null } {
  return {
    title: values.text("title"),
    text: values.text("text"),
    pinnedUntil: startOfDay(values.optional("pinnedUntil"), 1),
  };
}

function wordReach({ members, byEmail, byPush, onlyInApp, isSentToDiscord }: AudienceOfQuery["audience"]): string {
  const ways = [
    byEmail > 0 && `${byEmail.toLocaleString()} by e-mail`,
    byPush > 0 && `${byPush.toLocaleString()} by push`,
    onlyInApp > 0 && `${onlyInApp.toLocaleString()} only under the bell`,
  ].filter((way) => way !== false);
  const reach =
    members === 0 ? "It reaches no one else yet." : `It reaches ${count(members, "member")}: ${listOf(ways)}.`;
  return isSentToDiscord ? `${reach} It is also posted to Discord.` : reach;
}

function Reach(to: Addressee): ReactElement {
  return (
    <Loaded result={useQuery(AudienceOf, { variables: to, fetchPolicy: "no-cache" })}>
      {({ audience }) => <p className="notice">{wordReach(audience)}</p>}
    </Loaded>
  );
}

export function AnnounceButton({ label, to = {} }: { label: string; to?: Addressee }): ReactElement {
  const mutate = useMutate();

  async function send(values: Values): Promise<void> {
    await mutate(PostAnnouncement, { input: { ...announcementIn(values), ...to } });
    toast("The announcement is on its way.");
  }

  return (
    <FormButton label={label} submit="Send" onSubmit={send}>
      <AnnouncementFields />
      <Reach {...to} />
    </FormButton>
  );
}

export function EditAnnouncementButton({ id, title, text, pinnedUntil }: AnnouncementCardFragment): ReactElement {
  const mutate = useMutate();
  const [lastDay] = pinnedUntil ? toLocalInputs(new Date(Date.parse(pinnedUntil) - 1)) : [""];
  return (
    <DialogButton label="Edit" title="Edit the announcement">
      {(close) => (
        <Form
          submit="Save"
          saved={{ title, text, pinnedUntil: lastDay }}
          onSubmit={(values) =>
            mutate(UpdateAnnouncement, { id, input: values.changes(announcementIn(values)) }).then(close)
          }
          onCancel={close}
        >
          <AnnouncementFields />
          <p className="muted">It is not sent again.</p>
        </Form>
      )}
    </DialogButton>
  );
}
