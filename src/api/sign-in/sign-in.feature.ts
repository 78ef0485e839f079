import { signInEvents } from "../../domain/sign-in/sign-in.events.ts";
import type { Feature } from "../../server/feature.ts";
import { SignInResolver } from "./sign-in.resolver.ts";
import { addSignInRoutes } from "./sign-in.routes.ts";

export const signInFeature: Feature = {
  resolvers: [SignInResolver],
  routes: addSignInRoutes,
  tables: {
    identities: {
      personal: { playerId: { onDelete: "AT_LAST", myData: "identities" } },
      limitedBy: "A player has at most ten.",
    },
    sign_in_tickets: {
      expiry: { column: "expiresAt" },
      limitedBy: "Each step of a sign-in is charged to its address.",
    },
  },
  events: signInEvents,
};
