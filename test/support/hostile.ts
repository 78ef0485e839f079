// Inputs that could let one caller hold up the rest. The tests assert their refusals, and the benchmark sends them.

export const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join(" ");

export const multipliedIntrospection = (types: number, names: number) =>
  `{ __schema { types { fields { ${times(types, (n) => `t${n}: type { ...F }`)} } } } }
  fragment F on __Type { ${times(names, (n) => `n${n}: __typename`)} }`;

export const LONG_ALIAS = `{ __schema { types { fields { ${"a".repeat(1_000_000)}: name } } } }`;

export const ACCENTS = `a${"\u0301\u0323".repeat(60_000)}`;

export const LONG_CURSOR = Buffer.from(JSON.stringify(["games by name", "x".repeat(525_000), "1"])).toString(
  "base64url",
);

export const COMMA_WORLD = `a: [${",".repeat(99_990)}`;

export const costlySubscription = (n: number) => `subscription Copy${n} { sessionEvents { session {
  game { sessions(first: 100) { nodes { game { sessions(first: 100) { nodes { id } } } } } } } } }`;

/** For a session whose description has 5,000 letters, the reply has about a megabyte for each `count`. */
export const repeatedDescription = (id: number | string, count: number) =>
  `{ ${times(count, (n) => `s${n}: session(id: ${id}) { ...D }`)} }
  fragment D on Session { ${times(200, (n) => `d${n}: description`)} }`;
