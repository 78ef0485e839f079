export interface Mail {
  to: string;
  subject: string;
  text: string;
  html: string;
  headers?: Record<string, string>;
  /** This stays the same when the message is tried again, so that a mail program can drop a repeat. */
  messageId?: string;
  /** An invitation to one event, or its withdrawal. A calendar acts on this by itself. */
  calendar?: { method: "REQUEST" | "CANCEL"; content: Buffer };
  /** A message about several events has them all in this file, for its reader to import. */
  calendarFile?: Buffer;
}

export interface Mailer {
  from: { name: string; address: string };
  send(mail: Mail): Promise<void>;
}
