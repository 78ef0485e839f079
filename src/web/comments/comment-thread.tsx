import { useFragment } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import {
  type CommentRowFragment,
  CommentRowFragmentDoc,
  EditComment,
  type FullSessionFragment,
  PostComment,
} from "../generated/operations.ts";
import { Dialog, useDialog } from "../ui/dialog.tsx";
import { TextArea } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { CommentPages } from "./comment-pages.tsx";
import "./comments.css";

function CommentEditor({ comment, close }: { comment: CommentRowFragment; close: () => void }): ReactElement {
  const mutate = useMutate();
  const { text = comment.text } = useFragment({
    fragment: CommentRowFragmentDoc,
    fragmentName: "CommentRow",
    from: comment,
  }).data;
  return (
    <Form
      submit="Save"
      onSubmit={(values) => mutate(EditComment, { id: comment.id, text: values.text("text") }).then(close)}
      onCancel={close}
    >
      <TextArea name="text" label="Comment" rows={5} required defaultValue={text} />
    </Form>
  );
}

/** The session's page keeps this live, since a comment counts as a change to the session. */
export function CommentThread({ session }: { session: FullSessionFragment }): ReactElement | null {
  const { id, viewerCanComment: canComment } = session;
  const mutate = useMutate();
  // The editor lives here, since a new comment can push the edited one onto another page.
  const [edited, edit, close] = useDialog<CommentRowFragment>();
  if (!canComment && session.comments.nodes.length === 0) return null;
  return (
    <Section title="Comments">
      <div className="stack comments">
        <CommentPages session={session} page={session.comments} onEdit={canComment ? edit : undefined} />
      </div>
      {canComment ? (
        <Form submit="Post" resets onSubmit={(values) => mutate(PostComment, { id, text: values.text("text") })}>
          <TextArea name="text" label="Your comment" rows={2} required />
        </Form>
      ) : (
        <p className="muted">You cannot comment here.</p>
      )}
      {edited && (
        <Dialog title="Edit your comment" onClose={close}>
          <CommentEditor comment={edited} close={close} />
        </Dialog>
      )}
    </Section>
  );
}
