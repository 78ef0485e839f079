import { generateKeyPairSync } from "node:crypto";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { serveOnLoopback } from "./loopback.ts";

const CLIENT = { client_id: "guildhall", client_secret: "a secret & more" };

/** The provider's own pages would load a font from elsewhere. */
const LOGIN_PAGE = `<!doctype html><title>Provider</title><form method="post">
<label>Account <input name="account"></label><button>Approve</button><button name="decline" value="yes">Decline</button></form>`;

/** These make the provider behave as others do. */
interface Quirks {
  /** It lists both ways to send the secret, and takes only this one. */
  onlyMethod?: "basic" | "post";
  /** Its ID token has the address, and only UserInfo says that it is verified. */
  splitsClaims?: boolean;
  /** It goes by another name than its address. */
  issuer?: string;
}

function createProvider(issuer: string, site: string, { splitsClaims = false }: Quirks) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${site}/auth/oidc/callback`] }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["test"] },
    conformIdTokenClaims: !splitsClaims,
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    claims: { email: ["email", "email_verified"], profile: ["name", "preferred_username"] },
    ttl: Object.fromEntries(["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((name) => [name, 600])),
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: (use) => ({
        sub,
        name: `Dr ${sub}`,
        preferred_username: sub,
        email: `${sub}@example.org`,
        ...(use === "userinfo" && { email_verified: true }),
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
  let quirks: Quirks = {};
  const methodsTried = [];
  const url = await serveOnLoopback((request, response) => {
    if (!provider) return void response.writeHead(503).end();
    if (request.url === "/token") {
      const method = request.headers.authorization ? "basic" : "post";
      methodsTried.push(method);
      const refusal = { error: "invalid_client", error_description: `This client may not use ${method}.` };
      if (method !== (quirks.onlyMethod ?? method))
        return void response.writeHead(401, { "content-type": "application/json" }).end(JSON.stringify(refusal));
    }
    void (request.url.startsWith("/interaction/")
      ? interact(provider, request, response)
      : provider.callback()(request, response));
  });
  return {
    url,
    methodsTried,
    admit(site: string, given: Quirks = {}) {
      quirks = given;
      provider = createProvider(quirks.issuer ?? url, site, quirks);
    },
    settings: {
      GUILDHALL_OIDC_ISSUER: url,
      GUILDHALL_OIDC_CLIENT_ID: CLIENT.client_id,
      GUILDHALL_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      GUILDHALL_OIDC_LABEL: "Campus",
    },
  };
}
