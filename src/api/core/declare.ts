import { Arg, Extensions, ID, registerEnumType } from "type-graphql";

/** Declares an enum from its values' descriptions. Name `Value`, and the compiler checks that none is missing. */
export function enumType<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<Value, Value> {
  const entries = Object.entries<string>(values);
  const type = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesConfig = Object.fromEntries(entries.map(([value, text]) => [value, { description: text }]));
  registerEnumType(type, { name, description, valuesConfig });
  return type as Record<Value, Value>;
}

export function IdArg(description: string, name = "id"): ReturnType<typeof Arg> {
  return Arg(name, () => ID, { description });
}

export function TextArg(name: string, description: string): ReturnType<typeof Arg> {
  return Arg(name, () => String, { description });
}

/** Weighs a field that may hold thousands of characters, so that aliases of it cannot make a huge reply. */
export function LongText(): ReturnType<typeof Extensions> {
  return Extensions({ weight: 20 });
}

/** Charges a mutation to the rate budget for game moves. */
export function GameMove(): ReturnType<typeof Extensions> {
  return Extensions({ isGameMove: true });
}
