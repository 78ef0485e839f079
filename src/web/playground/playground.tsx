import { createTransport } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { createClient } from "graphql-ws";
import type { ReactElement } from "react";

const TOKEN_KEY = "guildhall.playground.token";

const examples = import.meta.glob<string>("./examples/*.graphql", { query: "?raw", import: "default", eager: true });
const tabs = Object.values(examples).map((query) => ({ query }));

function authorization(): string {
  return `Bearer ${sessionStorage.getItem(TOKEN_KEY) ?? ""}`;
}

const transport = createTransport({
  url: "/graphql",
  enableIncrementalDelivery: false,
  subscriptionClient: createClient({
    url: `${location.origin.replace("http", "ws")}/graphql`,
    connectionParams: () => ({ authorization: authorization() }),
  }),
  // A header typed into GraphiQL's own editor wins over the token field.
  fetch: (url, options) => {
    const headers = new Headers(options?.headers);
    if (!headers.has("authorization")) headers.set("authorization", authorization());
    return fetch(url, { ...options, headers });
  },
});

/** This one field serves all tabs. GraphiQL's own headers would have to be filled in on each. */
function TokenField(): ReactElement {
  return (
    <label style={{ display: "flex", gap: 8, alignItems: "center", whiteSpace: "nowrap" }}>
      Guildhall token
      <input
        placeholder="Paste it here"
        autoComplete="off"
        spellCheck={false}
        defaultValue={sessionStorage.getItem(TOKEN_KEY) ?? ""}
        onChange={({ target }) => sessionStorage.setItem(TOKEN_KEY, target.value.replace(/Bearer|[^\w-]/g, ""))}
      />
    </label>
  );
}

export function Playground(): ReactElement {
  return <GraphiQL transport={transport} defaultTabs={tabs} brand={<TokenField />} />;
}
