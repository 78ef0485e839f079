import { ArgsType, Extensions, Field, Int, ObjectType, Root, type ClassType } from "type-graphql";
import { MAX_PAGE_SIZE, type Page, type PageArgs } from "../domain/core/pages.ts";
import type { OnlyFieldsOf } from "./only-fields-of.ts";

@ArgsType()
export class ConnectionArgs implements OnlyFieldsOf<PageArgs, ConnectionArgs> {
  @Field(() => Int, {
    nullable: true,
    defaultValue: 20,
    description: `Take this many from the start, at most ${MAX_PAGE_SIZE}.`,
  })
  first?: number | null;

  @Field(() => String, {
    nullable: true,
    description: "Continue after this cursor, usually the last page's `endCursor`.",
  })
  after?: string | null;

  @Field(() => Int, {
    nullable: true,
    description: `Take this many from the end instead, at most ${MAX_PAGE_SIZE}. \`first\` is then ignored.`,
  })
  last?: number | null;

  @Field(() => String, { nullable: true, description: "Stop before this cursor, usually a page's `startCursor`." })
  before?: string | null;
}

@ObjectType({ description: "Where a page lies in its list." })
class PageInfo {
  @Field(() => Boolean, { description: "Whether more follow. With `last`, whether `before` was given." })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: "Whether more come before. Without `last`, whether `after` was given." })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: "The first item's cursor; null on an empty page." })
  startCursor!: string | null;

  @Field(() => String, {
    nullable: true,
    description: "The last item's cursor; null on an empty page, except in `changes`.",
  })
  endCursor!: string | null;
}

/** Declares `<name>Connection` and `<name>Edge`, which present a domain `Page`. */
export function connectionOf(name: string, node: ClassType): ClassType {
  @ObjectType(`${name}Edge`, { description: `One ${name} with its place in the list.` })
  class Edge {
    @Field(() => String, { description: "Pass it as `after` or `before` to continue from this item." })
    cursor!: string;

    @Field(() => node, { description: "The item." })
    node!: unknown;
  }

  @ObjectType(`${name}Connection`, { description: `One page of a list of ${name} items.` })
  class Connection {
    @Field(() => [node], { description: "The page's items." })
    nodes!: unknown[];

    @Field(() => [Edge], { description: "The page's items, each with its cursor." })
    edges(@Root() page: Page<unknown>): Edge[] {
      return page.nodes.map((item) => ({ node: item, cursor: page.cursorOf(item) }));
    }

    @Field(() => PageInfo, { description: "How to get the next page and the previous one." })
    pageInfo(@Root() page: Page<unknown>): PageInfo {
      const cursorAt = (index: number): string | null =>
        page.nodes.length > 0 ? page.cursorOf(page.nodes.at(index)) : null;
      const { hasNextPage, hasPreviousPage } = page;
      return {
        hasNextPage,
        hasPreviousPage,
        startCursor: cursorAt(0),
        endCursor: cursorAt(-1) ?? page.emptyCursor ?? null,
      };
    }

    @Extensions({ weight: 20 })
    @Field(() => Int, { description: "The length of the whole list. It is counted only when selected." })
    totalCount(@Root() page: Page<unknown>): Promise<number> {
      return page.count();
    }
  }

  return Connection;
}
