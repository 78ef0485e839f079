import ipaddr from "ipaddr.js";

/** The host may be written as in a URL, where an IPv6 address has brackets. */
export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, "");
  return host === "localhost" || (ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback");
}
