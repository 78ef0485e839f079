import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Regions } from "../generated/operations.ts";
import { type Options, Select, useDraft } from "../ui/fields.tsx";
import { SelectFilter } from "../ui/filters.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";

function useRegionOptions(none?: string): Options {
  const options: Options = useQuery(Regions).data?.regions.map(({ id, name }) => [id, name]) ?? [];
  return none === undefined ? options : [["", none], ...options];
}

export function RegionFilter(): ReactElement {
  return <SelectFilter name="region" label="Region" options={useRegionOptions("All regions")} />;
}

export function RegionSelect({
  label,
  none,
  initial,
}: {
  label: string;
  none?: string;
  initial?: string | null;
}): ReactElement {
  const options = useRegionOptions(none);
  // The chosen region stays an option until the list has it, so that the field keeps it.
  const chosen = useDraft("regionId")?.value.toString() ?? initial;
  if (chosen && !options.some(([id]) => id === chosen)) options.push([chosen, "…"]);
  return <Select name="regionId" label={label} options={options} defaultValue={initial ?? undefined} />;
}

export function RegionStatistics(): ReactElement {
  return (
    <Section title="Regions" isCard>
      <Loaded result={useQuery(Regions)}>
        {({ regions }) =>
          regions.length === 0 ? (
            <p className="empty">There are no regions.</p>
          ) : (
            <table>
              <thead>
                <tr>
                  <th>Region</th>
                  <th className="figure">Players</th>
                  <th className="figure">Average rank</th>
                </tr>
              </thead>
              <tbody>
                {regions.map(({ id, name, playerCount, averageRank }) => (
                  <tr key={id}>
                    <td>{name}</td>
                    <td className="figure">{playerCount.toLocaleString()}</td>
                    <td className="figure">{averageRank.toFixed(2)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
    </Section>
  );
}
