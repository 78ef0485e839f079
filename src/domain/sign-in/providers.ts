import type { APIUser } from "discord-api-types/v10";
import type * as OpenId from "openid-client";
import { discordUserAgent, sendRequest } from "../../common/http.ts";
import type { DiscordSettings, OpenIdSettings, Services, Settings } from "../core/services.ts";

/** A Discord account's issuer is stored with it, so never change this. */
export const DISCORD_ISSUER = "https://discord.com";

const TIMEOUT_SECONDS = 10;

/** Holds what a provider says of a person. Only the subject is sure to be there, or to be text. */
export interface Profile {
  subject: string;
  name?: unknown;
  username?: unknown;
  email?: unknown;
  isEmailVerified: boolean;
}

type Library = typeof OpenId;
type Claims = Record<string, unknown> & { sub: string };
type Tokens = Awaited<ReturnType<Library["authorizationCodeGrant"]>>;

export interface Provider {
  key: string;
  label: string;
  /** An identity is this issuer and a subject. */
  issuer: string;
  scope: string;
  /** Plain OAuth 2 has no ID token, and so no nonce. */
  hasIdToken: boolean;
  /** Returns a configuration for each way in which the client can prove itself, the likeliest first. */
  configure(library: Library): Promise<OpenId.Configuration[]>;
  readProfile(library: Library, configuration: OpenId.Configuration, tokens: Tokens): Promise<Profile>;
}

/**
 * A provider may list both ways to send the secret and yet hold a client to one, so each gets a configuration. HTTP Basic
 * is the standard's default.
 */
function authenticationsOf(library: Library, secret: string | null): OpenId.ClientAuth[] {
  return secret === null ? [library.None()] : [library.ClientSecretBasic(secret), library.ClientSecretPost(secret)];
}

/** The ID token may lack the address, or only the word on whether it is verified. */
async function readClaims(library: Library, configuration: OpenId.Configuration, tokens: Tokens): Promise<Claims> {
  const idToken = tokens.claims() as OpenId.IDToken;
  const isComplete = idToken.email !== undefined && idToken.email_verified !== undefined;
  if (isComplete || !configuration.serverMetadata().userinfo_endpoint) return idToken;
  const more = await library.fetchUserInfo(configuration, tokens.access_token, idToken.sub).catch((error: unknown) => {
    if (idToken.email === undefined) throw error;
    return idToken;
  });
  // A word on one address says nothing of another.
  const { email, email_verified } = more.email === undefined ? idToken : more;
  return { ...idToken, ...more, email, email_verified };
}

function openIdProvider({ issuer, clientId, clientSecret, label }: OpenIdSettings): Provider {
  return {
    key: "oidc",
    label,
    issuer,
    scope: "openid email profile",
    hasIdToken: true,
    configure: (library) =>
      Promise.all(
        authenticationsOf(library, clientSecret).map((authentication) =>
          library.discovery(new URL(issuer), clientId, undefined, authentication, {
            timeout: TIMEOUT_SECONDS,
            execute: issuer.startsWith("http:") ? [library.allowInsecureRequests] : [],
          }),
        ),
      ),
    async readProfile(library, configuration, tokens) {
      const claims = await readClaims(library, configuration, tokens);
      const { sub: subject, name, preferred_username: username, email, email_verified: verified } = claims;
      return { subject, name, username, email, isEmailVerified: verified === true || verified === "true" };
    },
  };
}

function discordProvider({ url, clientId, clientSecret }: DiscordSettings, settings: Settings): Provider {
  const userAgent = { "user-agent": discordUserAgent(settings) };
  return {
    key: "discord",
    label: "Discord",
    issuer: DISCORD_ISSUER,
    scope: "identify email",
    hasIdToken: false,
    configure(library) {
      const endpoints = {
        authorization_endpoint: `${url}/oauth2/authorize`,
        token_endpoint: `${url}/api/oauth2/token`,
      };
      const configuration = new library.Configuration({ issuer: DISCORD_ISSUER, ...endpoints }, clientId, clientSecret);
      configuration[library.customFetch] = (address, { headers, ...init }) =>
        sendRequest(address, { ...init, headers: { ...headers, ...userAgent } });
      if (url.startsWith("http:")) library.allowInsecureRequests(configuration);
      return Promise.resolve([configuration]);
    },
    async readProfile(_library, _configuration, tokens) {
      const headers = { ...userAgent, authorization: `Bearer ${tokens.access_token}` };
      const response = await sendRequest(`${url}/api/v10/users/@me`, { headers });
      if (!response.ok) throw new Error(`Discord answered with status ${response.status}.`);
      const { id, username, global_name: name, email, verified } = (await response.json()) as APIUser;
      return { subject: id, name, username, email, isEmailVerified: verified === true };
    },
  };
}

export function providersOf({ settings }: Services): Provider[] {
  const { discord, openId } = settings;
  return [...(discord ? [discordProvider(discord, settings)] : []), ...(openId ? [openIdProvider(openId)] : [])];
}

export function signInUrlOf({ settings }: Services, key: string): string {
  return `${settings.publicUrl}/auth/${key}`;
}
