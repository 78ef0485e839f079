import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import type { ReactElement, ReactNode } from "react";
import type { PageEndFragment } from "../generated/operations.ts";
import { Action } from "./action.tsx";
import { Loaded } from "./loaded.tsx";

interface Connection<Node> {
  edges: { cursor: string; node: Node }[];
  pageInfo: PageEndFragment;
}

interface Props<Data, Variables, Node> {
  /** The query must take `$after`. */
  query: TypedDocumentNode<Data, Variables>;
  variables: NoInfer<Variables>;
  pick: (data: Data) => Connection<Node> | undefined;
  empty: ReactNode;
  children: (node: Node, index: number) => ReactNode;
}

/** Shows any connection, with its loading, empty and error states and a button for the next page. */
export function PagedList<Data, Variables extends OperationVariables, Node>(
  props: Props<Data, Variables, Node>,
): ReactElement {
  const { query, variables, pick, empty, children } = props;
  const result = useQuery<Data, OperationVariables>(query, { variables });
  // While a changed filter loads, the last list stays in place of a spinner.
  const data = result.data ?? (result.loading ? result.previousData : undefined);
  return (
    <Loaded result={{ ...result, data }}>
      {(loaded) => {
        const { edges = [], pageInfo } = pick(loaded) ?? {};
        if (edges.length === 0) return <p className="empty">{empty}</p>;
        return (
          <div className="stack" aria-busy={result.loading}>
            <ul className="list">
              {edges.map(({ cursor, node }, index) => (
                <li key={cursor}>{children(node, index)}</li>
              ))}
            </ul>
            {pageInfo?.hasNextPage && (
              <Action run={() => result.fetchMore({ variables: { after: pageInfo.endCursor } })}>Load more</Action>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
