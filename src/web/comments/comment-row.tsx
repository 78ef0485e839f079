import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { DeleteComment, type CommentRowFragment, type FullSessionFragment } from "../generated/operations.ts";
import { ReportButton } from "../moderation/report-button.tsx";
import { Avatar } from "../pictures/cover.tsx";
import { RemoveButton } from "../sessions/member-actions.tsx";
import { Action } from "../ui/action.tsx";
import { formatInstant, joinWithDots } from "../ui/format.ts";
import { Menu } from "../ui/menu.tsx";
import { Prose } from "../ui/prose.tsx";

/** Opens the editor. A viewer who may no longer comment has none. */
export type OnEdit = ((opener: HTMLElement, comment: CommentRowFragment) => void) | undefined;

interface Props {
  session: FullSessionFragment;
  comment: CommentRowFragment;
  onEdit: OnEdit;
}

export function CommentRow({ session, comment, onEdit }: Props): ReactElement {
  const mutate = useMutate();
  const { id, author, text, createdAt, editedAt, viewerCanDelete } = comment;
  const isOwn = useViewer().id === author?.id;
  return (
    <li>
      <Avatar {...(author ?? { id: "0", name: "?" })} />
      <div className="body">
        <p className="chips">
          {author ? (
            <Link className="title" to={`/players/${author.id}`}>
              {author.name}
            </Link>
          ) : (
            <span className="title">A former member</span>
          )}
          <span className="muted">{joinWithDots(formatInstant(createdAt), editedAt && "edited")}</span>
        </p>
        <Prose text={text} />
      </div>
      <Menu label="More for this comment" isCompact>
        {isOwn && onEdit && (
          <button type="button" className="button" onClick={({ currentTarget }) => onEdit(currentTarget, comment)}>
            Edit comment
          </button>
        )}
        {viewerCanDelete && (
          <Action
            confirm={{
              question: "Delete this comment?",
              consequence: "It goes for everyone, and cannot be brought back.",
            }}
            run={() => mutate(DeleteComment, { id })}
          >
            Delete comment
          </Action>
        )}
        {viewerCanDelete && author && <RemoveButton session={session} player={author} label="Remove author" />}
        <ReportButton nodeId={comment.nodeId} what="comment" author={author} />
      </Menu>
    </li>
  );
}
