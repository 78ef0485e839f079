import { Arg, Extensions, ID } from "type-graphql";

export function IdArg(description: string, name = "id"): ReturnType<typeof Arg> {
  return Arg(name, () => ID, { description });
}

export function TextArg(name: string, description: string): ReturnType<typeof Arg> {
  return Arg(name, () => String, { description });
}

export function OptionalTextArg(name: string, description: string): ReturnType<typeof Arg> {
  return Arg(name, () => String, { nullable: true, description });
}

export function PasswordArg(name = "password"): ReturnType<typeof Arg> {
  return OptionalTextArg(
    name,
    "The caller's password. An account that has none needs a login of the last ten minutes instead.",
  );
}

export function FlagArg(name: string, description: string): ReturnType<typeof Arg> {
  return Arg(name, () => Boolean, { defaultValue: false, description });
}

/** Weighs a field that may hold thousands of characters, so that aliases of it cannot make a huge reply. */
export function LongText(): ReturnType<typeof Extensions> {
  return Extensions({ weight: 20 });
}

/** Charges a mutation to the rate budget for game moves. */
export function GameMove(): ReturnType<typeof Extensions> {
  return Extensions({ isGameMove: true });
}

/** Keeps a field's value from being stored under an `Idempotency-Key`. */
export function Secret(): ReturnType<typeof Extensions> {
  return Extensions({ isSecret: true });
}
