import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { uniqBy } from "es-toolkit";
import type { ReactElement, ReactNode } from "react";
import type { PickList } from "../client/keep-list-length.ts";
import { Action } from "./action.tsx";
import { Loaded } from "./loaded.tsx";

interface Props<Data, Variables, Node> {
  /** The query must take `$after`. */
  query: TypedDocumentNode<Data, Variables>;
  variables: NoInfer<Variables>;
  pick: PickList<Data, Node>;
  empty: ReactNode;
  children: (node: Node, index: number) => ReactNode;
}

/** A cursor changes with a row's name, and the row would lose its open dialog. */
function keyOf({ cursor, node }: { cursor: string; node: unknown }): string {
  return (node as { id?: string }).id ?? cursor;
}

/** Shows any connection, with its loading, empty and error states and a button for the next page. */
export function PagedList<Data, Variables extends OperationVariables, Node>(
  props: Props<Data, Variables, Node>,
): ReactElement {
  const { query, variables, pick, empty, children } = props;
  const result = useQuery<Data, OperationVariables>(query, { variables, context: { pick } });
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
              {uniqBy(edges, keyOf).map((edge, index) => (
                <li key={keyOf(edge)}>{children(edge.node, index)}</li>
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
