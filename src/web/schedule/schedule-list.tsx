import type { ReactElement } from "react";
import { Schedule, type ListingPageFragment } from "../generated/operations.ts";
import { PagedList } from "../ui/paged-list.tsx";
import { ListingRow } from "./listing-row.tsx";

export function ScheduleList({ preview }: { preview?: ListingPageFragment }): ReactElement {
  return (
    <PagedList
      query={Schedule}
      variables={{}}
      pick={({ schedule }) => schedule}
      preview={preview}
      empty="Nothing is planned yet."
    >
      {(listing) => <ListingRow listing={listing} />}
    </PagedList>
  );
}
