import { cleanupOutdatedCaches, precacheAndRoute, PrecacheFallbackPlugin } from "workbox-precaching";
import { NavigationRoute, registerRoute } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;

interface PushMessage {
  kind: string;
  title: string;
  body: string;
  path: string;
}

/** A weak signal may give no answer at all. */
const PATIENCE_SECONDS = 4;
const SERVER_PATHS = /^\/(auth|backup|calendar|graphql|pictures|playground)\b/;

/** A proxy answers for a server that is down. */
function refuseOutage({ response }: { response: Response }): Promise<Response> {
  return response.status >= 500 ? Promise.reject(new Error(`status ${response.status}`)) : Promise.resolve(response);
}

// The build lists the files of the first load. They hold nothing of any member's.
precacheAndRoute(self.__WB_MANIFEST);
cleanupOutdatedCaches();

// The page comes from the server whenever that answers, so that an upgrade reaches everyone at once.
const plugins = [{ fetchDidSucceed: refuseOutage }, new PrecacheFallbackPlugin({ fallbackURL: "/?offline" })];
registerRoute(
  new NavigationRoute(new NetworkOnly({ networkTimeoutSeconds: PATIENCE_SECONDS, plugins }), {
    denylist: [SERVER_PATHS],
  }),
);

self.addEventListener("install", () => void self.skipWaiting());

self.addEventListener("push", (event) => {
  const { kind, title, body, path } = event.data?.json() as PushMessage;
  // Newer news of the same kind about the same thing takes the place of the older.
  const options = { body, icon: "/icon-192.png", tag: `${kind} ${path}`, renotify: true, data: path };
  event.waitUntil(self.registration.showNotification(title, options));
});

/** A window that shows another page is left alone, since it may hold a half-filled form. */
async function open(path: string): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find(({ url }) => new URL(url).pathname === path);
  await (showing ? showing.focus() : self.clients.openWindow(path));
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data as string));
});
