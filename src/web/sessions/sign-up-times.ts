import type { SessionRowFragment } from "../generated/operations.ts";

export function opensLater({ isSignUpOpen, signUpOpensAt, signUpClosesAt }: SessionRowFragment): boolean {
  return !isSignUpOpen && !!signUpOpensAt && (!signUpClosesAt || Date.now() < Date.parse(signUpClosesAt));
}
