import { useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { Comments } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { CommentRow, type OnEdit } from "./comment-row.tsx";

interface Props {
  sessionId: string;
  before?: string;
  onEdit: OnEdit;
}

/**
 * Shows the last page of comments before a cursor, and on request the pages above it. `PagedList` would begin with the
 * oldest. Each page ends where the next now begins, so a new comment leaves no gap.
 */
export function CommentPages({ sessionId, before, onEdit }: Props): ReactElement {
  const [showsEarlier, setShowsEarlier] = useState(false);
  const result = useQuery(Comments, { variables: { id: sessionId, before } });
  return (
    <Loaded result={{ ...result, data: result.data ?? result.previousData }}>
      {({ session }) => {
        const { nodes = [], pageInfo } = session?.comments ?? {};
        const earlier = pageInfo?.hasPreviousPage && pageInfo.startCursor;
        if (nodes.length === 0) return null;
        return (
          <>
            {earlier && showsEarlier && <CommentPages sessionId={sessionId} before={earlier} onEdit={onEdit} />}
            {earlier && !showsEarlier && (
              <button type="button" className="button" onClick={() => setShowsEarlier(true)}>
                Show earlier comments
              </button>
            )}
            <ul className="list">
              {nodes.map((comment) => (
                <CommentRow key={comment.id} comment={comment} onEdit={onEdit} />
              ))}
            </ul>
          </>
        );
      }}
    </Loaded>
  );
}
