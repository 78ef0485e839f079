import { Subscription, type ClassType } from "type-graphql";
import type { Scope } from "../domain/core/scope.ts";
import type { Updates } from "../domain/players/watch.ts";
import type { Context } from "./context.ts";

/** Declares a subscription over a domain `watch`. The method names the arguments, and gets each value as its root. */
export function WatchSubscription<Args>(
  type: ClassType,
  options: { description: string; nullable?: boolean; watch: (scope: Scope, args: Args) => Updates<unknown> },
): MethodDecorator {
  const { watch, ...rest } = options;
  return Subscription(() => type, {
    ...rest,
    subscribe: ({ context, args }) => watch((context as Context).scope, args as Args),
  });
}
