import type { ReactElement } from "react";
import { Link } from "react-router";
import { rememberDestination } from "../client/destination.ts";
import { currentPath } from "../client/token.ts";

/** Either link leads back to this page in the end, even if the guest came to it by going back. */
export function LoginLinks(): ReactElement {
  const remember = (): void => rememberDestination(currentPath());
  return (
    <>
      <Link className="button" to="/login" onClick={remember}>
        Log in
      </Link>
      <Link className="button primary" to="/signup" onClick={remember}>
        Sign up
      </Link>
    </>
  );
}
