import { SlidersHorizontal } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { TextFilter, useFilters } from "./filters.tsx";
import { Label } from "./label.tsx";

interface Props {
  name: string;
  label: string;
  chips?: ReactNode;
  /** Names the filters among the children. They start unfolded if the address sets one. */
  folded?: string[];
  children?: ReactNode;
}

/** Shows one search field and some chips, and folds the other filters away. */
export function SearchBar({ name, label, chips, folded = [], children }: Props): ReactElement {
  const [params] = useFilters();
  const isFiltered = folded.some((filter) => params.has(filter));
  const [choice, setChoice] = useState<boolean>();
  if (isFiltered && choice === undefined) setChoice(true);
  return (
    <div className="search-bar" role="search">
      <div className="joined">
        <TextFilter name={name} label={label} placeholder={label} />
        {children && (
          <button
            type="button"
            className={isFiltered ? "button is-on" : "button"}
            aria-expanded={choice === true}
            onClick={() => setChoice(!choice)}
          >
            <Label icon={SlidersHorizontal}>Filters</Label>
          </button>
        )}
      </div>
      {chips && <div className="actions">{chips}</div>}
      {choice && <div className="card filters">{children}</div>}
    </div>
  );
}
