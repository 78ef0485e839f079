import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { useSearchParams } from "react-router";
import { useDebouncedCallback } from "use-debounce";
import { Checkbox, Field, type Options, Select } from "./fields.tsx";

export const TYPING_PAUSE_MILLISECONDS = 250;

/** Keeps a page's filters in its URL, so that links, reloading and going back preserve them. */
export function useFilters(): [URLSearchParams, (name: string, values: string[]) => void] {
  const [params, setParams] = useSearchParams();
  function set(name: string, values: string[]): void {
    // Read the current URL, since a debounced call may hold an older `params`.
    const next = new URLSearchParams(location.search);
    next.delete(name);
    for (const value of values) if (value !== "") next.append(name, value);
    setParams(next);
  }
  return [params, set];
}

/** Returns a function that gives this page's address with some filters changed. Null removes a filter. */
export function useLinkWithFilters(): (changes: Record<string, string | null>) => { search: string } {
  const [params] = useSearchParams();
  return (changes) => {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) next.delete(name);
      else next.set(name, value);
    }
    return { search: next.toString() };
  };
}

export function Filters({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="filters" role="search">
      {children}
    </div>
  );
}

interface TextFilterProps {
  name: string;
  label: string;
  type?: string;
  placeholder?: string;
}

export function TextFilter({ name, label, type = "search", placeholder }: TextFilterProps): ReactElement {
  const [params, set] = useFilters();
  const applied = params.get(name) ?? "";
  const [typed, setTyped] = useState(applied);
  const sent = useRef(applied);
  const apply = useDebouncedCallback((text: string) => set(name, [(sent.current = text)]), TYPING_PAUSE_MILLISECONDS);
  useEffect(() => {
    if (applied === sent.current) return;
    // The URL has changed in another way, such as by going back.
    apply.cancel();
    setTyped((sent.current = applied));
  }, [applied]);
  return (
    <Field
      {...{ name, label, type, placeholder }}
      autoComplete="off"
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        apply(target.value);
      }}
    />
  );
}

export function SelectFilter({
  name,
  label,
  options,
}: {
  name: string;
  label: string;
  options: Options;
}): ReactElement {
  const [params, set] = useFilters();
  return (
    <Select
      {...{ name, label, options }}
      value={params.get(name) ?? ""}
      onChange={({ target }) => set(name, [target.value])}
    />
  );
}

export function CheckboxFilter({ name, label }: { name: string; label: string }): ReactElement {
  const [params, set] = useFilters();
  return (
    <Checkbox
      {...{ name, label }}
      checked={params.has(name)}
      onChange={({ target }) => set(name, target.checked ? ["yes"] : [])}
    />
  );
}

/** Turns one value of a filter on and off. */
export function ChipFilter({
  name,
  value = "yes",
  label,
}: {
  name: string;
  value?: string;
  label: string;
}): ReactElement {
  const [params, set] = useFilters();
  const isOn = params.get(name) === value;
  return (
    <button type="button" className="pill" aria-pressed={isOn} onClick={() => set(name, isOn ? [] : [value])}>
      {label}
    </button>
  );
}
