import { Composer, isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, Parser, type CST, type ParsedNode } from "yaml";
import { BrokenScenario } from "../engine.ts";

const MAX_DEPTH = 20;
/** A real world of 100,000 characters has about 15,000 tokens. */
const MAX_TOKENS = 30_000;
const MAX_CAUSE_LENGTH = 300;
/** PostgreSQL stores neither NUL nor half a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

type OnError = (source: unknown, code: string, message: string, isWarning?: boolean) => void;

function refuse(line: number, cause: string): never {
  // The cause may quote the source, so it is cut and cleaned.
  throw new BrokenScenario(line, cause.slice(0, MAX_CAUSE_LENGTH).replace(UNSTORABLE, "\uFFFD"));
}

function refuseUnstorable(text: string, lineAt: (offset: number) => number): void {
  const offset = text.search(UNSTORABLE);
  if (offset >= 0) refuse(lineAt(offset), "text cannot contain NUL or half a surrogate pair");
}

/** Wraps a YAML value with its line number, so that a wrong shape is reported at that line. */
export class YamlValue {
  constructor(
    private readonly node: ParsedNode | null,
    private readonly lines: LineCounter,
    /** For a value in a mapping, this is the line of its key. */
    private readonly line: number,
    private readonly name: string,
  ) {
    if (isAlias(node)) this.refuse("aliases are not supported");
  }

  refuse(cause: string): never {
    refuse(this.line, cause);
  }

  get isText(): boolean {
    return isScalar(this.node);
  }

  text(maxLength: number): string {
    if (!isScalar(this.node) || typeof this.node.value !== "string") this.refuse(`${this.name} must be text`);
    const text = this.node.value.trim();
    if (text === "") this.refuse(`${this.name} cannot be blank`);
    if (text.length > maxLength) this.refuse(`${this.name} is longer than ${maxLength} characters`);
    refuseUnstorable(text, () => this.line);
    return text;
  }

  list(): YamlValue[] {
    if (!isSeq(this.node)) this.refuse(`${this.name} must be a list`);
    return this.node.items.map((item) => this.child(item, item, `an entry of ${this.name}`));
  }

  mapping(maxEntries: number, maxKeyLength: number): Map<string, YamlValue> {
    if (!isMap(this.node)) this.refuse(`${this.name} must be a mapping of keys to values`);
    const entries = new Map<string, YamlValue>();
    for (const pair of this.node.items) {
      const key = this.child(pair.key, pair.key, `a key in ${this.name}`).text(maxKeyLength);
      const value = this.child(pair.value, pair.key, `"${key}"`);
      if (entries.has(key)) value.refuse(`"${key}" appears twice`);
      if (entries.size === maxEntries) value.refuse(`${this.name} has more than ${maxEntries} entries`);
      entries.set(key, value);
    }
    return entries;
  }

  fields<Required extends string, Optional extends string = never>(
    required: Required[],
    optional: Optional[] = [],
  ): Record<Required, YamlValue> & Partial<Record<Optional, YamlValue>> {
    const entries = this.mapping(Infinity, Infinity);
    const known: string[] = [...required, ...optional];
    for (const [key, value] of entries) {
      if (!known.includes(key)) value.refuse(`unknown key "${key}"; expected ${known.join(", ")}`);
    }
    for (const key of required) if (!entries.has(key)) this.refuse(`${this.name} needs "${key}"`);
    return Object.fromEntries(entries) as Record<Required, YamlValue> & Partial<Record<Optional, YamlValue>>;
  }

  private child(node: ParsedNode | null, located: ParsedNode, name: string): YamlValue {
    return new YamlValue(node, this.lines, this.lines.linePos(located.range[0]).line, name);
  }
}

/** Stops at deep nesting, which the composer would follow until the stack overflowed. */
function* shallowTokens(source: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") refuse(lines.linePos(token.offset).line, token.message);
      yield token;
    }
    if (parser.stack.length > MAX_DEPTH) refuse(lines.linePos(parser.offset).line, "the nesting is too deep");
  }
  yield* parser.end();
}

/** Parsing time depends on the number of tokens, and a text of only punctuation has one for each character. */
export function checkYamlSize(source: string): void {
  let [tokens, line] = [0, 1];
  for (const lexeme of new Lexer().lex(source)) {
    if (++tokens > MAX_TOKENS) refuse(line, `the file has more than ${MAX_TOKENS} YAML tokens`);
    line += lexeme.split("\n").length - 1;
  }
}

export function readYaml(file: string): YamlValue {
  const source = file.replace(/^\uFEFF/, "");
  refuseUnstorable(source, (offset) => source.slice(0, offset).split("\n").length);
  const lines = new LineCounter();
  // The failsafe schema reads `1984` and `no` as text. The library's check for repeated keys is quadratic.
  // Tags such as `!!pairs` would make nodes that have no position.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, resolveKnownTags: false });
  // The composer has no option to stop at its first error, and building thousands of them is slow.
  const collect = Reflect.get(composer, "onError") as OnError;
  let errorCount = 0;
  const collectFirst: OnError = (...problem) => {
    const isWarning = problem[3];
    if (!isWarning && errorCount++ === 0) collect(...problem);
  };
  Reflect.set(composer, "onError", collectFirst);
  const [document, second] = composer.compose(shallowTokens(source, lines));
  const error = document?.errors[0];
  if (error) refuse(lines.linePos(error.pos[0]).line, error.message);
  if (second) refuse(lines.linePos(second.range[0]).line, "a file holds one document");
  return new YamlValue(document?.contents ?? null, lines, 1, "the file");
}
