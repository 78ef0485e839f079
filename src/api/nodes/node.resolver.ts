import type { GraphQLResolveInfo } from "graphql";
import { Arg, Ctx, Extensions, FieldResolver, ID, Info, Query, Resolver, Root } from "type-graphql";
import { nodeIdOf } from "../../common/id.ts";
import { findNode, findNodes, isPublicNode, type Node } from "../../domain/core/nodes.ts";
import type { Scope } from "../../domain/core/scope.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { Public, requireMember } from "../../graphql/guard.ts";
import { NodeInterface } from "../../graphql/node.type.ts";

@Resolver(() => NodeInterface)
export class NodeResolver {
  @Public()
  @Query(() => NodeInterface, {
    nullable: true,
    description: "Public. Anything by its `nodeId`, as its type's own lookup gives it. Only a region needs no token.",
  })
  node(@Ctx() context: Context, @IdArg("Its `nodeId`.", "nodeId") nodeId: string): Promise<Node | null> {
    if (!isPublicNode(context.scope, nodeId)) requireMember(context);
    return findNode(context.scope, nodeId);
  }

  @Extensions({ listSizeFrom: "nodeIds" })
  @Query(() => [NodeInterface], {
    nullable: "items",
    description: "Does what `node` does for each id, and keeps their order.",
  })
  nodes(
    @Ctx("scope") scope: Scope,
    @Arg("nodeIds", () => [ID], { description: "At most 100." }) nodeIds: string[],
  ): Promise<(Node | null)[]> {
    return findNodes(scope, nodeIds);
  }

  @FieldResolver(() => ID, {
    description: "Unique across all types. Every argument that takes the `id` takes this too.",
  })
  nodeId(@Root() { id }: { id: number }, @Info() info: GraphQLResolveInfo): string {
    return nodeIdOf(info.parentType.name, id);
  }
}
