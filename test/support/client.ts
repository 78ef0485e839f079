import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { omit } from "es-toolkit";
import { print } from "graphql";
import { expect } from "vitest";

export type Operation<Data, Variables> = TypedDocumentNode<Data, Variables> | string;

export function textOf(operation: Operation<unknown, never>) {
  return typeof operation === "string" ? operation : print(operation);
}

/** Talks to a server over HTTP, as a guest or with a token. */
export class Client {
  constructor(
    readonly server: { url: string; logs?: Record<string, unknown>[]; time?: { now: Date } },
    readonly token?: string,
    readonly headers: Record<string, string> = {},
  ) {}

  /** The same client, with more headers. */
  with(headers: Record<string, string>) {
    return new Client(this.server, this.token, { ...this.headers, ...headers });
  }

  fetch(path: string, options: RequestInit = {}) {
    const authorization = this.token ? { authorization: `Bearer ${this.token}` } : {};
    return fetch(this.server.url + path, {
      ...options,
      headers: { ...authorization, ...this.headers, ...options.headers },
    });
  }

  post(body: object) {
    return this.fetch("/graphql", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  }

  /** The reply's data and errors. */
  async send<Data, Variables>(operation: Operation<Data, Variables>, variables?: Variables) {
    return omit(await (await this.post({ query: textOf(operation), variables })).json(), ["extensions"]);
  }

  /** The value of the first root field. Any error fails the test. */
  async ok<Data, Variables>(operation: Operation<Data, Variables>, variables?: Variables): Promise<Data[keyof Data]> {
    const { data, errors } = await this.send(operation, variables);
    // A masked error tells nothing, so the failure also shows what the server logged.
    const bug =
      errors && this.server.logs?.find(({ requestId, err }) => err && requestId === errors[0].extensions?.requestId);
    expect(errors, bug?.err.stack ?? errors?.[0].message).toBeUndefined();
    return Object.values(data)[0];
  }

  /** "OK", or the first error's reason. */
  async reason<Data, Variables>(operation: Operation<Data, Variables>, variables?: Variables) {
    return (await this.send(operation, variables)).errors?.[0].extensions.reason ?? "OK";
  }

  /** "OK", or the first error's code followed by the field that it names. */
  async outcome<Data, Variables>(operation: Operation<Data, Variables>, variables?: Variables) {
    const { errors } = await this.send(operation, variables);
    return errors ? [errors[0].extensions.code, errors[0].extensions.field].filter(Boolean).join(" ") : "OK";
  }
}

export function tally(outcomes: string[]) {
  return outcomes.reduce((counts, outcome) => ({ ...counts, [outcome]: (counts[outcome] ?? 0) + 1 }), {});
}

export function pluck<Item, Key extends keyof Item>(page: { nodes: Item[] }, key: Key) {
  return page.nodes.map((node) => node[key]);
}
