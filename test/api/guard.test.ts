import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
  isRequiredInputField,
} from "graphql";
import { expect, test } from "vitest";
import { createSchema } from "../../src/index.ts";
import { Client } from "../support/client.ts";
import * as op from "../support/generated/operations.ts";
import { account, PASSWORD, useHall } from "../support/hall.ts";
import { connect } from "../support/socket.ts";

const hall = useHall();
const schema = createSchema();
const PUBLIC = [
  "about",
  "finishSignIn",
  "invitedEmail",
  "invitedName",
  "listing",
  "listingByInvite",
  "logIn",
  "me",
  "node",
  "pendingReset",
  "pendingSignIn",
  "region",
  "regionByName",
  "regions",
  "requestPasswordReset",
  "resetPassword",
  "schedule",
  "signUp",
];
/** These work only for someone who has just proved to be a player. */
const PROVE_IDENTITY = ["finishSignIn", "logIn", "me", "resetPassword", "signUp"];

function sample(wrapped) {
  const type = getNullableType(wrapped);
  if (isListType(type)) return "[]";
  if (isEnumType(type)) return type.getValues()[0].name;
  if (isInputObjectType(type)) return `{${assign(Object.values(type.getFields()).filter(isRequiredInputField))}}`;
  return (
    { Int: "1", Float: "1", Boolean: "true", DateTime: '"2030-01-01T00:00:00Z"', TimeZone: '"UTC"' }[type.name] ?? '"1"'
  );
}

function assign(inputs) {
  return inputs.map(({ name, type }) => `${name}: ${sample(type)}`).join(" ");
}

const roots = Object.entries({
  query: schema.getQueryType(),
  mutation: schema.getMutationType(),
  subscription: schema.getSubscriptionType(),
}).flatMap(([kind, root]) =>
  Object.values(root.getFields()).map((field) => {
    const args = assign(field.args.filter(isRequiredArgument));
    const selection = isLeafType(getNamedType(field.type)) ? "" : "{ __typename }";
    return { name: field.name, kind, field, query: `${kind} { ${field.name}${args && `(${args})`} ${selection} }` };
  }),
);

test("exactly the listed root fields are public, and say so", () => {
  const named = (keep) =>
    roots
      .filter(({ field }) => keep(field))
      .map(({ name }) => name)
      .sort();
  expect(named((field) => field.extensions.isPublic)).toEqual(PUBLIC);
  expect(named((field) => field.description.startsWith("Public."))).toEqual(PUBLIC);
});

test.each(roots.filter(({ name }) => !PUBLIC.includes(name)))(
  "$name refuses a guest before any SQL, and a bad token",
  async ({ query, kind }) => {
    const refused = async (client) => {
      if (kind !== "subscription") expect(await client.outcome(query)).toBe("UNAUTHENTICATED");
      expect((await connect(client).subscribe(query).next()).errors[0].extensions.code).toBe("UNAUTHENTICATED");
    };
    expect(await hall.statements(() => refused(hall.guest))).toEqual([]);
    await refused(new Client(hall, "wrong"));
  },
);

test("all that a guest can reach is harmless, and resolves without a token", async () => {
  const reached = new Set();
  const everything = (wrapped) => {
    const type = getNamedType(wrapped);
    if (isLeafType(type)) return "";
    reached.add(type.name);
    expect(type.name).not.toBe("Player");
    return `{ ${Object.values(type.getFields())
      .map((field) => `${field.name} ${everything(field.type)}`)
      .join(" ")} }`;
  };
  for (const { name, field, query } of roots) {
    if (!PUBLIC.includes(name) || PROVE_IDENTITY.includes(name)) continue;
    // A guest's `node` finds only regions, which nodes.test.ts shows.
    if (name === "node") continue;
    expect(await hall.guest.outcome(query.replace("{ __typename }", everything(field.type)))).toBe("OK");
  }
  expect([...reached].sort()).toEqual([
    "About",
    "Identity",
    "Link",
    "Listing",
    "ListingConnection",
    "ListingEdge",
    "PageInfo",
    "PendingReset",
    "PendingSignIn",
    "Picture",
    "Region",
    "SignInProvider",
  ]);
});

test("`me` is null for a guest and an error for a bad token, which does not stop a login", async () => {
  const { username } = await hall.player();
  const stale = new Client(hall, "expired");
  expect(await hall.guest.ok(op.Me)).toBeNull();
  expect(await stale.outcome(op.Me)).toBe("UNAUTHENTICATED");
  expect(await stale.outcome(op.LogIn, { login: username, password: PASSWORD })).toBe("OK");
});

test("a sign-up does not log in the fields that follow it", async () => {
  const query = "mutation ($input: SignUpInput!) { signUp(input: $input) { player { email } } logOut }";
  expect((await hall.guest.send(query, account())).errors).toMatchObject([
    { path: ["logOut"], extensions: { code: "UNAUTHENTICATED" } },
  ]);
});

test("after logging in as another, the next field acts as the request's own token again", async () => {
  const [ada, bob] = await hall.players(2);
  const { data } = await ada.send(`mutation {
    logIn(login: "${bob.username}", password: "${PASSWORD}") { player { email } }
    updateProfile(input: {}) { email } }`);
  expect(data).toEqual({
    logIn: { player: { email: `${bob.username}@example.org` } },
    updateProfile: { email: `${ada.username}@example.org` },
  });
});

test("a read-only token reads, and runs no mutation at all", async () => {
  const ada = await hall.player();
  const bot = new Client(
    hall,
    (await ada.ok(op.CreateToken, { name: "bot", password: PASSWORD, readOnly: true })).token,
  );
  expect((await bot.ok(op.Me)).id).toBe(ada.id);
  for (const { query } of roots.filter(({ kind }) => kind === "mutation"))
    expect(await bot.outcome(query), query).toBe("FORBIDDEN");
});

test("someone who awaits approval gets only the public fields and those of their own account", async () => {
  const applicant = await hall.player();
  await hall.db.player.update({ where: { id: Number(applicant.id) }, data: { awaitsApproval: true } });
  const own = roots.filter(({ field }) => field.extensions.isOwnAccount);
  expect(own.map(({ name }) => name).sort()).toEqual(
    `account changeEmail changePassword deleteAccount linkIdentity logOut markNotificationsRead myData notificationAdded
    notifications requestEmailVerification revokeToken tokens unlinkIdentity updateProfile verifyEmail`.split(/\s+/),
  );
  const socket = connect(applicant);
  for (const { name, query } of roots.filter((root) => !own.includes(root) && !PUBLIC.includes(root.name)))
    expect((await socket.subscribe(query).next()).errors[0].extensions.reason, name).toBe("AWAITS_APPROVAL");
});
