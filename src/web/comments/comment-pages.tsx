import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { type CommentPageFragment, EarlierComments, type FullSessionFragment } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { CommentRow, type OnEdit } from "./comment-row.tsx";

interface Props {
  session: FullSessionFragment;
  onEdit: OnEdit;
}

function Earlier({ before, ...props }: Props & { before: string }): ReactElement {
  const result = useQuery(EarlierComments, { variables: { id: props.session.id, before } });
  return (
    <Loaded result={{ ...result, data: result.data ?? result.previousData }}>
      {({ session }) => session && <CommentPages page={session.comments} {...props} />}
    </Loaded>
  );
}

/**
 * Shows a page of comments, and on request the pages above it. `PagedList` would begin with the oldest. Each page ends
 * where the next now begins, so a new comment leaves no gap.
 */
export function CommentPages({
  page: { nodes, pageInfo },
  ...props
}: Props & { page: CommentPageFragment }): ReactElement | null {
  const [showsEarlier, setShowsEarlier] = useState(false);
  const earlier = pageInfo.hasPreviousPage && pageInfo.startCursor;
  if (nodes.length === 0) return null;
  return (
    <>
      {earlier && showsEarlier && <Earlier before={earlier} {...props} />}
      {earlier && !showsEarlier && (
        <button type="button" className="button" onClick={() => setShowsEarlier(true)}>
          Show earlier comments
        </button>
      )}
      <ul>
        {nodes.map((comment) => (
          <CommentRow key={comment.id} comment={comment} {...props} />
        ))}
      </ul>
    </>
  );
}
