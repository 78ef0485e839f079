import type { Settings } from "../../domain/core/services.ts";

/** These serve Chrome, Firefox, Edge and Safari, and the browsers that are built on them. */
const KNOWN_HOSTS = [
  "fcm.googleapis.com",
  "android.googleapis.com",
  "jmt17.google.com",
  "updates.push.services.mozilla.com",
];
const KNOWN_DOMAINS = [".notify.windows.com", ".push.apple.com"];

/** A member supplies the endpoint, and must not be able to aim the server's requests at anything else. */
export function isPushService({ push }: Settings, endpoint: string): boolean {
  const url = URL.parse(endpoint);
  if (!push || !url || url.username !== "" || url.password !== "") return false;
  if (push.otherOrigins.includes(url.origin)) return true;
  // The host includes any port but the usual one.
  const { protocol, host } = url;
  return protocol === "https:" && (KNOWN_HOSTS.includes(host) || KNOWN_DOMAINS.some((end) => host.endsWith(end)));
}
