import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useMutate } from "../client/use-mutate.ts";
import { CreateRegion, DeleteRegion, Regions, RenameRegion } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { NameButton } from "./name-button.tsx";

export function RegionsSection(): ReactElement {
  const mutate = useMutate();
  return (
    <Section
      title="Regions"
      actions={<NameButton label="Add a region" save={(name) => mutate(CreateRegion, { name })} />}
    >
      <Loaded result={useQuery(Regions)}>
        {({ regions }) =>
          regions.length === 0 ? (
            <p className="empty">There are no regions, and a quest needs one.</p>
          ) : (
            <ul className="list">
              {regions.map(({ id, name, playerCount }) => (
                <li key={id}>
                  <div className="body">
                    <span className="title">{name}</span>
                    <p className="muted">{count(playerCount, "player")}</p>
                  </div>
                  <div className="actions">
                    <NameButton label="Rename" name={name} save={(next) => mutate(RenameRegion, { id, name: next })} />
                    {playerCount === 0 && (
                      <Action
                        confirm={{
                          question: `Delete ${name}?`,
                          consequence: "Only a region with no quests can go.",
                        }}
                        run={() => mutate(DeleteRegion, { id })}
                      >
                        Delete
                      </Action>
                    )}
                  </div>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Section>
  );
}
