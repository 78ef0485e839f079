import type { GraphQLResolveInfo } from "graphql";
import { Ctx, FieldResolver, ID, Info, Query, Resolver, Root } from "type-graphql";
import { nodeIdOf } from "../../common/id.ts";
import { findNode, isPublicNode, type Node } from "../../domain/core/nodes.ts";
import type { Context } from "../../graphql/context.ts";
import { IdArg } from "../../graphql/decorators.ts";
import { Public, requireCaller } from "../../graphql/guard.ts";
import { NodeInterface } from "../../graphql/node.type.ts";

@Resolver(() => NodeInterface)
export class NodeResolver {
  @Public()
  @Query(() => NodeInterface, {
    nullable: true,
    description: "Public. Anything by its `nodeId`, as its type's own lookup gives it. Only a region needs no token.",
  })
  node(@Ctx() context: Context, @IdArg("Its `nodeId`.", "nodeId") nodeId: string): Promise<Node | null> {
    if (!isPublicNode(context.scope, nodeId)) requireCaller(context);
    return findNode(context.scope, nodeId);
  }

  @FieldResolver(() => ID, {
    description: "Unique across all types. Every argument that takes the `id` takes this too.",
  })
  nodeId(@Root() { id }: { id: number }, @Info() info: GraphQLResolveInfo): string {
    return nodeIdOf(info.parentType.name, id);
  }
}
