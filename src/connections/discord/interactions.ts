import type {
  APIApplicationCommandAutocompleteInteraction,
  APIApplicationCommandInteraction,
  APIInteraction,
  APIInteractionResponse,
  APIMessageComponentInteraction,
} from "discord-api-types/v10";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../common/clock.ts";
import { forbidden, notFound, messageOf as reasonOf, Refusal } from "../../common/errors.ts";
import { asRefusal } from "../../domain/core/outage.ts";
import { API_BUDGETS } from "../../domain/core/rate-limits.ts";
import { createScope, playerSender, refuseApplicant, type Scope } from "../../domain/core/scope.ts";
import type { DiscordApp, Services } from "../../domain/core/services.ts";
import { DISCORD_ISSUER, signInUrlOf } from "../../domain/sign-in/providers.ts";
import { findIdentity } from "../../domain/sign-in/tickets.ts";
import { QUIET, quote } from "../webhooks/discord-text.ts";
import { pressButton } from "./buttons.ts";
import type { Choice, Command } from "./command.ts";
import { mySessions, whatsOn } from "./list-commands.ts";
import { openSession } from "./open-command.ts";
import * as discord from "./protocol.ts";
import { callDiscord } from "./rest.ts";
import { linkButton, messageOf, type Message } from "./session-message.ts";

export const COMMANDS: Command[] = [whatsOn, mySessions, openSession];

/** Discord waits three seconds for an answer, and the way there and back takes some of them. */
const PATIENCE = 2 * SECOND;

/** An interaction costs its player this many rate limit points, as a query of a few fields does. */
const COST = 2000;

/** The refusals name the API's fields, and a command has options in their place. */
const OPTION_OF_FIELD: Partial<Record<string, string>> = { startsAt: "The start", location: "place" };

type Action = APIApplicationCommandInteraction | APIMessageComponentInteraction;

/** Returns null for someone who has linked no account. */
async function scopeOfSender(services: Services, { member, user }: APIInteraction): Promise<Scope | null> {
  const { client } = services.db;
  const identity = await findIdentity(client, { issuer: DISCORD_ISSUER, subject: (member?.user ?? user)?.id ?? "" });
  const player = identity && (await client.player.findUnique({ where: { id: identity.playerId } }));
  if (!player) return null;
  if (player.isSuspended) throw forbidden("ACCOUNT_SUSPENDED", "Your account is suspended. Ask an admin.");
  refuseApplicant(player);
  await services.rateLimits.spend(API_BUDGETS.requests, playerSender(player.id), COST);
  return createScope(services, { player, token: null });
}

function commandOf({ data }: APIApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction): {
  command: Command;
  options: { name: string; value: string | number; focused?: boolean }[];
} {
  const command = COMMANDS.find(({ definition }) => definition.name === data.name);
  if (!command) throw notFound("command");
  // None of the commands has subcommands, so every option has a value.
  return { command, options: ("options" in data ? (data.options ?? []) : []) as never };
}

async function act(services: Services, interaction: Action): Promise<Message> {
  const scope = await scopeOfSender(services, interaction);
  if (!scope) {
    const text = `Link your Discord account to ${quote(services.settings.name)} first, and then try again.`;
    return messageOf(text, [linkButton("Link my account", signInUrlOf(services, "discord"))]);
  }
  if (interaction.type === discord.COMPONENT) return pressButton(scope, interaction.data.custom_id);
  const { command, options } = commandOf(interaction);
  return command.run(scope, Object.fromEntries(options.map(({ name, value }) => [name, String(value)])));
}

function explain({ log }: Services, error: unknown): Message {
  const refusal = asRefusal(error);
  if (!refusal) {
    log.error({ err: error }, "internal error");
    return messageOf(quote("Something went wrong on the server."));
  }
  const sentences = refusal.details.problems?.map(
    ({ path, message }) => `${OPTION_OF_FIELD[path] ?? path} ${message}.`,
  );
  return messageOf(quote(sentences?.join(" ") ?? refusal.message));
}

/** Every reply is seen only by the one who asked. The session's own message shows the result to the rest. */
async function reply(services: Services, app: DiscordApp, interaction: Action): Promise<APIInteractionResponse> {
  const flags = QUIET.flags | discord.EPHEMERAL;
  const outcome = act(services, interaction).catch((error: unknown) => explain(services, error));
  const message = await Promise.race([outcome, sleep(PATIENCE, null, { ref: false })]);
  if (message) return { type: discord.REPLY, data: { ...message, flags } };
  const route = `PATCH /webhooks/${app.clientId}/${interaction.token}/messages/@original` as const;
  // An edit that overtook the answer below would find nothing to edit.
  Promise.all([outcome, sleep(SECOND)])
    .then(([late]) => callDiscord(services.settings, app, route, late))
    .catch((error: unknown) => services.log.warn({ reason: reasonOf(error) }, "a late reply to Discord failed"));
  return { type: discord.DEFERRED_REPLY, data: { flags: discord.EPHEMERAL } };
}

async function suggest(
  services: Services,
  interaction: APIApplicationCommandAutocompleteInteraction,
): Promise<Choice[]> {
  try {
    const scope = await scopeOfSender(services, interaction);
    const { command, options } = commandOf(interaction);
    const option = options.find(({ focused }) => focused);
    return (scope && option && (await command.suggest?.(scope, option.name, String(option.value)))) ?? [];
  } catch (error) {
    // Discord has no way to show a refusal here. Running the command shows it.
    if (!asRefusal(error)) throw error;
    return [];
  }
}

/** Call it only for a request whose signature is good. */
export async function answerInteraction(
  services: Services,
  app: DiscordApp,
  interaction: APIInteraction,
): Promise<APIInteractionResponse> {
  switch (interaction.type) {
    case discord.PING:
      return { type: discord.PONG };
    case discord.AUTOCOMPLETE:
      return { type: discord.CHOICES, data: { choices: await suggest(services, interaction) } };
    case discord.COMMAND:
    case discord.COMPONENT:
      return reply(services, app, interaction);
    default:
      throw new Refusal("BAD_USER_INPUT", "UNKNOWN_INTERACTION", "This app takes no interaction of that type.");
  }
}
