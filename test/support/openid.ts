import { generateKeyPairSync } from "node:crypto";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { serveOnLoopback } from "./loopback.ts";

const CLIENT = { client_id: "guildhall", client_secret: "a secret & more" };

/** The provider's own pages would load a font from elsewhere. */
const LOGIN_PAGE = `<!doctype html><title>Provider</title><form method="post">
<label>Account <input name="account"></label><button>Approve</button><button name="decline" value="yes">Decline</button></form>`;

function createProvider(issuer: string, site: string) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${site}/auth/oidc/callback`] }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["test"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    claims: { email: ["email", "email_verified"], profile: ["name", "preferred_username"] },
    ttl: Object.fromEntries(["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((name) => [name, 600])),
    // These claims come only from the userinfo endpoint.
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({
        sub,
        name: `Dr ${sub}`,
        preferred_username: sub,
        email: `${sub}@example.org`,
        email_verified: true,
      }),
    }),
  });
}

async function interact(provider, request, response) {
  if (request.method === "GET") return void response.writeHead(200, { "content-type": "text/html" }).end(LOGIN_PAGE);
  const form = new URLSearchParams(await text(request));
  if (form.has("decline")) return provider.interactionFinished(request, response, { error: "access_denied" });
  const accountId = form.get("account");
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
  grant.addOIDCScope("openid email profile");
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/** A real OpenID Connect provider. It is down until `admit` has told it the site's address. */
export async function startOpenId() {
  let provider;
  const url = await serveOnLoopback((request, response) => {
    if (!provider) return void response.writeHead(503).end();
    void (request.url.startsWith("/interaction/")
      ? interact(provider, request, response)
      : provider.callback()(request, response));
  });
  return {
    url,
    admit: (site: string) => void (provider = createProvider(url, site)),
    settings: {
      GUILDHALL_OIDC_ISSUER: url,
      GUILDHALL_OIDC_CLIENT_ID: CLIENT.client_id,
      GUILDHALL_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      GUILDHALL_OIDC_LABEL: "Campus",
    },
  };
}
