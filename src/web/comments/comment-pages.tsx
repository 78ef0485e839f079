import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { Comments, type FullSessionFragment } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { CommentRow, type OnEdit } from "./comment-row.tsx";

interface Props {
  session: FullSessionFragment;
  before?: string;
  onEdit: OnEdit;
}

/**
 * Shows the last page of comments before a cursor, and on request the pages above it. `PagedList` would begin with the
 * oldest. Each page ends where the next now begins, so a new comment leaves no gap.
 */
export function CommentPages({ session, before, onEdit }: Props): ReactElement {
  const [showsEarlier, setShowsEarlier] = useState(false);
  const result = useQuery(Comments, { variables: { id: session.id, before } });
  return (
    <Loaded result={{ ...result, data: result.data ?? result.previousData }}>
      {(data) => {
        const { nodes = [], pageInfo } = data.session?.comments ?? {};
        const earlier = pageInfo?.hasPreviousPage && pageInfo.startCursor;
        if (nodes.length === 0) return null;
        return (
          <>
            {earlier && showsEarlier && <CommentPages session={session} before={earlier} onEdit={onEdit} />}
            {earlier && !showsEarlier && (
              <button type="button" className="button" onClick={() => setShowsEarlier(true)}>
                Show earlier comments
              </button>
            )}
            <ul className="list">
              {nodes.map((comment) => (
                <CommentRow key={comment.id} session={session} comment={comment} onEdit={onEdit} />
              ))}
            </ul>
          </>
        );
      }}
    </Loaded>
  );
}
