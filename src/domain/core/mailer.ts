export interface Mail {
  to: string;
  subject: string;
  text: string;
  html: string;
  headers?: Record<string, string>;
  /** This stays the same when the message is tried again, so that a mail program can drop a repeat. */
  messageId?: string;
  calendar?: { method: string; content: Buffer } | null;
}

export interface Mailer {
  from: { name: string; address: string };
  send(mail: Mail): Promise<void>;
}
