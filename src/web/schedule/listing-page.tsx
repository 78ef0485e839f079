import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useParams } from "react-router";
import { ToLogin } from "../app/to-login.tsx";
import { ListingById } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { ListingSummary } from "./listing-summary.tsx";

/** A session that is not published leads to the login, so a private one looks like one that does not exist. */
export function ListingPage(): ReactElement {
  const { id = "" } = useParams();
  return (
    <Loaded result={useQuery(ListingById, { variables: { id } })}>
      {({ listing }) => (listing ? <ListingSummary listing={listing} /> : <ToLogin />)}
    </Loaded>
  );
}
