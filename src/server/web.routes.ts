import fastifyStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";
import { readFile } from "node:fs/promises";
import { packagePath } from "../common/package.ts";
import { createScope, type Scope } from "../domain/core/scope.ts";
import type { Services } from "../domain/core/services.ts";
import type { Picture } from "../domain/pictures/picture-reads.ts";
import { clubLogo, picturePath } from "../domain/pictures/picture-reads.ts";
import { clientOf } from "./client.ts";
import { END_OF_MARK } from "./known-browsers.ts";

const ROOT = packagePath("dist/web");

const APP_POLICY =
  "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/** GraphiQL's editor writes inline styles. */
const PLAYGROUND_POLICY = `${APP_POLICY}; style-src 'self' 'unsafe-inline'; font-src 'self' data:`;

function withPolicy(reply: FastifyReply, policy: string): FastifyReply {
  return reply.headers({ "content-security-policy": policy, "referrer-policy": "no-referrer" });
}

function sendPage(reply: FastifyReply, file: string, policy: string): FastifyReply {
  // Pages are never cached. Every file in an npm package has the same date, so a new release would look unchanged.
  return withPolicy(reply, policy).sendFile(file, ROOT, {
    immutable: false,
    maxAge: 0,
    etag: false,
    lastModified: false,
  });
}

/** The web app does its own routing, so a browser gets it for any path that the server does not know. */
export function sendApp(reply: FastifyReply): FastifyReply {
  return sendPage(reply, "index.html", APP_POLICY);
}

/** `tags` is HTML for the page's head. */
export async function sendAppWithTags(reply: FastifyReply, tags: string): Promise<FastifyReply> {
  const page = await readFile(`${ROOT}/index.html`, "utf8");
  return withPolicy(reply, APP_POLICY)
    .type("text/html; charset=utf-8")
    .header("cache-control", "no-cache")
    .send(page.replace("</head>", (end) => tags + end));
}

/** A browser installs only with a square icon of this size or more. */
const MIN_ICON_SIDE = 192;

function iconsOf(logo: Picture | null): object[] {
  if (logo && logo.width === logo.height && logo.width >= MIN_ICON_SIDE)
    return [{ src: picturePath(logo, "LARGE"), sizes: `${logo.width}x${logo.height}`, type: "image/webp" }];
  return [192, 512].flatMap((side) =>
    ["any", "maskable"].map((purpose) => ({
      src: `/icon-${side}.png`,
      sizes: `${side}x${side}`,
      type: "image/png",
      purpose,
    })),
  );
}

async function manifestOf(scope: Scope): Promise<object> {
  return {
    id: "/",
    name: scope.settings.name,
    start_url: "/",
    display: "standalone",
    background_color: "#f6f2e9",
    theme_color: "#17302d",
    icons: iconsOf(await clubLogo(scope)),
  };
}

export async function addWebRoutes(server: FastifyInstance, services: Services): Promise<void> {
  // An asset's name holds a hash of its content, so it can be kept for ever.
  await server.register(fastifyStatic, {
    root: `${ROOT}/assets`,
    prefix: "/assets/",
    preCompressed: true,
    immutable: true,
    maxAge: "1y",
  });
  server.get("/playground", (_request, reply) => sendPage(reply, "playground/index.html", PLAYGROUND_POLICY));
  for (const file of ["service-worker.js", "icon-192.png", "icon-512.png"])
    server.get(`/${file}`, (_request, reply) => sendPage(reply, file, APP_POLICY));
  // Other sites load this as a module, which needs their origin to be allowed.
  server.get("/schedule.js", (_request, reply) =>
    sendPage(reply.header("access-control-allow-origin", "*"), "schedule.js", APP_POLICY),
  );
  server.get("/manifest.webmanifest", async (request, reply) => {
    const manifest = await manifestOf(createScope(services, null, clientOf(request).address));
    return reply.type("application/manifest+json").header("cache-control", "no-cache").send(manifest);
  });
  // A page can reach neither the browser's cache, which holds pictures, nor the cookie.
  server.post("/forget-browser", (_request, reply) =>
    reply.code(204).headers({ "clear-site-data": '"cache"', "set-cookie": END_OF_MARK }).send(),
  );
  server.get("/", (_request, reply) => sendApp(reply));
}
