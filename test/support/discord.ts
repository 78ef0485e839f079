import { generateKeyPairSync, hash, sign } from "node:crypto";
import { text } from "node:stream/consumers";
import { afterAll, expect } from "vitest";
import { Client } from "./client.ts";
import { APPLICATION_ID, CHANNEL_ID, GUILD_ID, interactionOf, postedMessage, snowflake } from "./discord-payloads.ts";
import { mismatchesWithDiscordTypes } from "./discord-types.ts";
import type { Hall } from "./hall.ts";
import { serveOnLoopback } from "./loopback.ts";

const [SECRET, BOT_TOKEN] = ["client-secret", "bot.token"];
const NONCE_LIFE = 3 * 60_000;

export const [VIEW, SEND, HISTORY] = [1024, 2048, 65_536];
export const BOT_ROLE = "1500000000000000005";

interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  /** The request takes effect, but its reply never arrives. */
  isLost?: boolean;
}

const failure = (status, code, message): Answer => ({ status, body: { code, message } });

/** Lists the documented limits that a message breaks. The types cannot express them. */
function faultsOf({ content, components = [], allowed_mentions: mentions }) {
  const buttons = components.flatMap((row) => row.components);
  return Object.entries({
    "content has 1 to 2000 characters": content.length > 0 && content.length <= 2000,
    "a row has 1 to 5 buttons": components.every((row) => row.components.length > 0 && row.components.length <= 5),
    "a button's texts are short": buttons.every(
      ({ label, custom_id: id = "" }) => label.length <= 80 && id.length <= 100,
    ),
    "no one is pinged": mentions?.parse.length === 0,
  }).flatMap(([rule, holds]) => (holds ? [] : [rule]));
}

/** Stands in for Discord's OAuth 2, its REST API and its requests to an app. The file fails if ours break its rules. */
class DiscordStandIn {
  url = "";
  /** This user approves the next sign-in. With none, it is declined. */
  user = null;
  /** A test that moves its server's clock shares it here. */
  time = { now: new Date() };
  messages = new Map();
  /** A channel's `lacks` holds the permissions that the bot does not have there. */
  channels = new Map([[CHANNEL_ID, {}]]);
  isInServer = true;
  lateReplies = [];
  commands = [];
  /** Holds the method of each request that the bot made. */
  calls: string[] = [];
  /** These answer the bot's next requests. One with no status only adds its headers. */
  script: Answer[] = [];
  samples: [string, unknown][] = [];
  faults: string[] = [];
  private grants = new Map();
  private nonces = new Map();
  private keys = generateKeyPairSync("ed25519");

  get signInSettings() {
    return {
      GUILDHALL_DISCORD_URL: this.url,
      GUILDHALL_DISCORD_CLIENT_ID: APPLICATION_ID,
      GUILDHALL_DISCORD_CLIENT_SECRET: SECRET,
    };
  }

  get settings() {
    const { x } = this.keys.publicKey.export({ format: "jwk" });
    return {
      ...this.signInSettings,
      GUILDHALL_DISCORD_PUBLIC_KEY: Buffer.from(x, "base64url").toString("hex"),
      GUILDHALL_DISCORD_BOT_TOKEN: BOT_TOKEN,
      GUILDHALL_DISCORD_CHANNEL_ID: CHANNEL_ID,
    };
  }

  postOf({ id }) {
    return [...this.messages.values()].find((message) => JSON.stringify(message).includes(`/sessions/${id}"`));
  }

  send(hall: Hall, payload, { time = hall.time.now, tamper = (body) => body } = {}) {
    const [timestamp, body] = [String(Math.floor(time.getTime() / 1000)), JSON.stringify(payload)];
    const signature = sign(null, Buffer.from(timestamp + body), this.keys.privateKey).toString("hex");
    const headers = {
      "content-type": "application/json",
      "x-signature-ed25519": signature,
      "x-signature-timestamp": timestamp,
    };
    return new Client(hall).fetch("/discord/interactions", { method: "POST", headers, body: tamper(body) });
  }

  async interact(hall: Hall, user, fields, options?) {
    const interaction = interactionOf(user, fields, options);
    const answer = await (await this.send(hall, interaction)).json();
    this.samples.push(["APIInteraction", interaction], ["APIInteractionResponse", answer]);
    if (answer.type === 4) this.faults.push(...faultsOf(answer.data));
    return answer;
  }

  press(hall: Hall, user, message, label: string) {
    const { custom_id } = message.components[0].components.find((button) => button.label === label);
    return this.interact(hall, user, { type: 3, message, data: { component_type: 2, custom_id } });
  }

  /** With `typing`, it asks for that option's suggestions. */
  command(hall: Hall, user, name: string, values = {}, { typing = "", isDirect = false } = {}) {
    const options = Object.entries(values).map(([option, value]) => ({
      name: option,
      type: typeof value === "number" ? 4 : 3,
      value,
      ...(option === typing && { focused: true }),
    }));
    return this.interact(
      hall,
      user,
      { type: typing ? 4 : 2, data: { id: snowflake(), type: 1, name, options } },
      { isDirect },
    );
  }

  answer({ method, url, headers }, body: string): Answer {
    const { pathname, searchParams } = new URL(url, this.url);
    if (pathname === "/oauth2/authorize") return this.authorize(searchParams);
    if (pathname === "/favicon.ico") return { status: 404 };
    if (!/^DiscordBot \(\S+, \S+\)$/.test(headers["user-agent"])) this.faults.push("the User-Agent has Discord's form");
    if (pathname === "/api/oauth2/token") return this.exchange(headers, new URLSearchParams(body));
    if (pathname === "/api/v10/users/@me")
      return { body: this.grants.get(headers.authorization.replace("Bearer ", "")) };

    this.calls.push(method);
    if (headers.authorization !== `Bot ${BOT_TOKEN}`) return failure(401, 0, "401: Unauthorized");
    const scripted = this.script.shift();
    return scripted?.status
      ? scripted
      : { ...this.rest(`${method} ${pathname}`, body && JSON.parse(body), searchParams), ...scripted };
  }

  private authorize(query): Answer {
    const code = snowflake();
    this.grants.set(code, { user: this.user, query });
    const result = new URLSearchParams({
      ...(this.user ? { code } : { error: "access_denied" }),
      state: query.get("state"),
    });
    return { status: 302, headers: { location: `${query.get("redirect_uri")}?${result}` } };
  }

  private exchange(headers, form): Answer {
    const { user, query } = this.grants.get(form.get("code")) ?? {};
    this.grants.delete(form.get("code"));
    const isGood =
      headers["content-type"].startsWith("application/x-www-form-urlencoded") &&
      form.get("client_secret") === SECRET &&
      form.get("redirect_uri") === query?.get("redirect_uri") &&
      hash("sha256", form.get("code_verifier"), "base64url") === query.get("code_challenge");
    if (!isGood) return { status: 400, body: { error: "invalid_grant" } };
    const token = snowflake();
    this.grants.set(token, user);
    const scope = query.get("scope");
    return {
      body: { access_token: token, token_type: "Bearer", expires_in: 604_800, refresh_token: "refresh", scope },
    };
  }

  private check(type: string, body) {
    this.samples.push([type, body]);
    this.faults.push(...faultsOf(body));
    return { content: body.content, components: body.components ?? [] };
  }

  private rest(route: string, body, query: URLSearchParams): Answer {
    if (route === `PUT /api/v10/applications/${APPLICATION_ID}/commands`) {
      this.samples.push(["RESTPutAPIApplicationCommandsJSONBody", body]);
      return { body: (this.commands = body) };
    }
    if (route.startsWith(`PATCH /api/v10/webhooks/${APPLICATION_ID}/`) && route.endsWith("/messages/@original")) {
      this.lateReplies.push(this.check("RESTPatchAPIInteractionOriginalResponseJSONBody", body));
      return { body: postedMessage(this.lateReplies.at(-1)) };
    }
    if (route === "GET /api/v10/users/@me/guilds") {
      const server = { id: GUILD_ID, name: "The Club", permissions: String(VIEW + SEND + HISTORY) };
      return { body: this.isInServer ? [server] : [] };
    }
    if (route === `GET /api/v10/guilds/${GUILD_ID}/members/${APPLICATION_ID}`) return { body: { roles: [BOT_ROLE] } };

    const [, method, channelId, rest] = /^(\w+) \/api\/v10\/channels\/(\d+)(.*)$/.exec(route) ?? [];
    if (!this.channels.has(channelId)) return failure(404, 10_003, "Unknown Channel");
    const { lacks = 0, ...fields } = this.channels.get(channelId);
    if (!this.isInServer || lacks & VIEW) return failure(403, 50_001, "Missing Access");
    if (rest === "") {
      const permission_overwrites = [{ id: GUILD_ID, type: 0, allow: "0", deny: String(lacks) }];
      return {
        body: { id: channelId, guild_id: GUILD_ID, type: 0, name: "game-night", permission_overwrites, ...fields },
      };
    }
    if (method === "GET") return { body: lacks & HISTORY ? [] : this.history(channelId, query) };
    if (method === "POST")
      return lacks & SEND ? failure(403, 50_013, "Missing Permissions") : this.post(channelId, body);
    const message = this.messages.get(rest.replace("/messages/", ""));
    if (message?.channel_id !== channelId) return failure(404, 10_008, "Unknown Message");
    if (method === "PATCH")
      return { body: Object.assign(message, this.check("RESTPatchAPIChannelMessageJSONBody", body)) };
    this.messages.delete(message.id);
    return { status: 204 };
  }

  /** Gives the messages that follow `after` most closely, newest first. */
  private history(channelId: string, query: URLSearchParams) {
    return [...this.messages.values()]
      .filter(({ id, channel_id }) => channel_id === channelId && BigInt(id) > BigInt(query.get("after")))
      .slice(0, Number(query.get("limit")))
      .reverse();
  }

  private post(channelId: string, body): Answer {
    const earlier = body.enforce_nonce && this.nonces.get(body.nonce);
    if (earlier && this.time.now - earlier.time < NONCE_LIFE) return { body: earlier.message };
    const message = this.addMessage({
      ...this.check("RESTPostAPIChannelMessageJSONBody", body),
      channel_id: channelId,
    });
    this.nonces.set(body.nonce, { message, time: this.time.now });
    return { body: message };
  }

  addMessage(fields) {
    const message = postedMessage({ ...fields, id: snowflake(this.time.now) });
    this.messages.set(message.id, message);
    return message;
  }

  /** Forgets the channels, as for a new community. */
  reset() {
    Object.assign(this, { messages: new Map(), nonces: new Map(), calls: [], script: [], lateReplies: [] });
    Object.assign(this, { channels: new Map([[CHANNEL_ID, {}]]), isInServer: true });
  }
}

export async function startDiscord() {
  const discord = new DiscordStandIn();
  discord.url = await serveOnLoopback(async (request, response) => {
    const { status = 200, headers, body, isLost } = discord.answer(request, await text(request));
    if (isLost) return void response.destroy();
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(body && JSON.stringify(body));
  });
  afterAll(() => {
    expect(discord.faults).toEqual([]);
    if (discord.samples.length > 0) expect(mismatchesWithDiscordTypes(discord.samples)).toEqual([]);
  });
  return discord;
}

/** Goes to Discord and back as a browser would, and returns the fragment of the address at which it ends. */
export async function ticketFor(hall: Hall, discord: DiscordStandIn, user, { keepsCookie = true } = {}) {
  discord.user = user;
  const locationOf = (response) => new URL(response.headers.get("location"), hall.url);
  const begun = await hall.guest.fetch("/auth/discord", { redirect: "manual" });
  const { pathname, search } = locationOf(await fetch(locationOf(begun), { redirect: "manual" }));
  const headers = keepsCookie ? { cookie: begun.headers.get("set-cookie").split(";")[0] } : {};
  return locationOf(await hall.guest.fetch(pathname + search, { redirect: "manual", headers })).hash.slice(1);
}
