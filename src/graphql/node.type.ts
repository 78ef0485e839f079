import { InterfaceType } from "type-graphql";

@InterfaceType("Node", { description: "Something that `node` can fetch again by its `nodeId`." })
export class NodeInterface {}
