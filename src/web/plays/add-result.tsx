import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactElement, useState } from "react";
import { useDebounce } from "use-debounce";
import { Players, type PlayResultInput } from "../generated/operations.ts";
import { Field } from "../ui/fields.tsx";
import { TYPING_PAUSE_MILLISECONDS } from "../ui/filters.tsx";

const MAX_OFFERED = 5;

interface Props {
  takenIds: unknown[];
  onAdd: (result: PlayResultInput) => void;
}

/** Offers the members that match what is typed, and the text itself as the name of someone with no account. */
export function AddResult({ takenIds, onAdd }: Props): ReactElement {
  const [typed, setTyped] = useState("");
  const [search] = useDebounce(typed.trim(), TYPING_PAUSE_MILLISECONDS);
  const edges = useQuery(Players, search ? { variables: { filter: { search } } } : skipToken).data?.players.edges ?? [];
  const members = edges.map(({ node }) => node).filter(({ id }) => !takenIds.includes(id));
  const name = typed.trim();
  function offer(label: string, result: PlayResultInput): ReactElement {
    function add(): void {
      onAdd(result);
      setTyped("");
    }
    return (
      <button key={result.playerId ?? ""} type="button" className="button" onClick={add}>
        {label}
      </button>
    );
  }
  return (
    <>
      <Field
        name="results"
        label="Add a player"
        type="search"
        autoComplete="off"
        hint="A member, or the name of someone with no account."
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => void (event.key === "Enter" && event.preventDefault())}
      />
      {name && (
        <div className="actions">
          {offer(`Add “${name}” as a guest`, { name })}
          {members
            .slice(0, MAX_OFFERED)
            .map((member) => offer(`${member.name} (${member.username})`, { playerId: member.id, name: member.name }))}
        </div>
      )}
    </>
  );
}
