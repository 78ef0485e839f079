import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { DeleteGenre, GenresToManage, RenameGenre } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { Filters, TextFilter, useFilters } from "../ui/filters.tsx";
import { Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { NameButton } from "./name-button.tsx";

export function GenresSection(): ReactElement {
  const mutate = useMutate();
  const [params] = useFilters();
  return (
    <Section title="Genres" lead="To merge two, give one the other's name.">
      <Filters>
        <TextFilter name="genre" label="Find a genre" />
      </Filters>
      <PagedList
        query={GenresToManage}
        variables={{ search: params.get("genre") }}
        pick={({ genres }) => genres}
        empty="No genre matches."
      >
        {({ id, name }) => (
          <>
            <span className="body title">{name}</span>
            <div className="actions">
              <NameButton label="Rename" name={name} save={(next) => mutate(RenameGenre, { id, name: next })} />
              <Action
                confirm={{ question: `Delete ${name}?`, consequence: "Every game loses this genre." }}
                run={() => mutate(DeleteGenre, { id })}
              >
                Delete
              </Action>
            </div>
          </>
        )}
      </PagedList>
    </Section>
  );
}
