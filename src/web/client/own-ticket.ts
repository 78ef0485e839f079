// The server marks the browser that earned a ticket with a cookie. Anyone could send a link with a ticket of their own.

const MARK = /(?:^|; )((?:__Host-)?guildhall\.ticket)=([\w-]+)/;

export function isOwnTicket(ticket: string): boolean {
  const [, , start] = MARK.exec(document.cookie) ?? [];
  return start !== undefined && ticket.startsWith(start);
}

/** A ticket that is still unused when someone logs in or out may be another person's. */
export function forgetTicket(): void {
  const [, name] = MARK.exec(document.cookie) ?? [];
  if (name) document.cookie = `${name}=; Max-Age=0; Path=/${name.startsWith("__Host-") ? "; Secure" : ""}`;
}
