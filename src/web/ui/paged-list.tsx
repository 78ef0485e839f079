import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { groupBy, uniqBy } from "es-toolkit";
import { type ReactElement, type ReactNode, useState } from "react";
import type { Connection, PickList } from "../client/keep-list-length.ts";
import { Action } from "./action.tsx";
import { Loaded } from "./loaded.tsx";

interface RowsProps<Node> {
  /** This is the class of the list, such as `list` or `grid`. */
  look?: string;
  /** Rows with the same heading stand together under it. */
  headingOf?: (node: Node) => string;
  children: (node: Node, index: number) => ReactNode;
}

interface Props<Data, Variables, Node> extends RowsProps<Node> {
  /** The query must take `$after`. */
  query: TypedDocumentNode<Data, Variables>;
  variables: NoInfer<Variables>;
  pick: PickList<Data, Node>;
  /**
   * These first rows came with the page's own query, so `query` runs only for "Load more". Their `first` must be smaller
   * than its own, which also keeps the two apart in the cache.
   */
  preview?: Connection<NoInfer<Node>> | undefined;
  empty?: ReactNode;
}

/** A cursor changes with a row's name, and the row would lose its open dialog. */
function keyOf({ cursor, node }: { cursor: string; node: unknown }): string {
  return (node as { id?: string }).id ?? cursor;
}

export function Rows<Node>({
  edges,
  look = "list",
  headingOf,
  children,
}: RowsProps<Node> & Pick<Connection<Node>, "edges">): ReactElement {
  const groups = groupBy(uniqBy(edges, keyOf), ({ node }) => headingOf?.(node) ?? "");
  return (
    <>
      {Object.entries(groups).map(([heading, group]) => (
        <div key={heading}>
          {heading && <p className="list-heading">{heading}</p>}
          <ul className={look} aria-label={heading || undefined}>
            {group.map((edge, index) => (
              <li key={keyOf(edge)}>{children(edge.node, index)}</li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}

/** Shows any connection, with its loading, empty and error states and a button for the next page. */
export function PagedList<Data, Variables extends OperationVariables, Node>(
  props: Props<Data, Variables, Node>,
): ReactElement {
  const { query, variables, pick, preview, empty, ...rows } = props;
  const [isPreview, setIsPreview] = useState(preview !== undefined);
  const result = useQuery<Data, OperationVariables>(query, { variables, context: { pick }, skip: isPreview });
  // While a changed filter loads, the last list stays in place of a spinner.
  const data = result.data ?? (result.loading ? result.previousData : undefined);
  async function loadMore(after: string | null | undefined): Promise<void> {
    if (data) await result.fetchMore({ variables: { after } });
    else setIsPreview(false);
  }
  return (
    <Loaded result={{ ...result, data: data ? (pick(data) ?? null) : preview }}>
      {(list) => {
        if (!list?.edges.length) return empty && <p className="empty">{empty}</p>;
        return (
          <div className="stack" aria-busy={result.loading}>
            <Rows edges={list.edges} {...rows} />
            {list.pageInfo.hasNextPage && <Action run={() => loadMore(list.pageInfo.endCursor)}>Load more</Action>}
          </div>
        );
      }}
    </Loaded>
  );
}
