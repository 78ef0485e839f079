import { ApolloLink } from "@apollo/client";
import { concatMap } from "rxjs";
import type { PageEndFragment } from "../generated/operations.ts";

export interface Connection<Node> {
  edges: { cursor: string; node: Node }[];
  pageInfo: PageEndFragment;
}

export type PickList<Data, Node> = (data: Data) => Connection<Node> | undefined;

/**
 * Fetches a list again to the length that it has in the cache, so that neither a refresh nor going back undoes "Load
 * more". It applies to a query whose context has `pick`. With `loadsAll` there too, it fetches every page.
 */
export const keepListLength = new ApolloLink((operation, forward) => {
  const { client, query, variables } = operation;
  const { pick, loadsAll } = operation.getContext() as { pick?: PickList<unknown, unknown>; loadsAll?: boolean };
  if (!pick || variables.after) return forward(operation);
  const listIn = (data: unknown): Connection<unknown> | undefined => (data ? pick(data) : undefined);
  const lengthShown = (): number => listIn(client.readQuery({ query, variables }))?.edges.length ?? 0;

  async function addPages(result: ApolloLink.Result): Promise<ApolloLink.Result> {
    const list = listIn((result as { data?: unknown }).data);
    while (list?.pageInfo.hasNextPage && (loadsAll === true || list.edges.length < lengthShown())) {
      const after = list.pageInfo.endCursor;
      const page = listIn(
        (await client.query({ query, variables: { ...variables, after }, fetchPolicy: "no-cache" })).data,
      );
      if (!page) break;
      list.edges.push(...page.edges);
      list.pageInfo = page.pageInfo;
    }
    return result;
  }
  return forward(operation).pipe(concatMap(addPages));
});
