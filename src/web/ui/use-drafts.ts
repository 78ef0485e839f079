import { isEqual, mapValues, omit, omitBy } from "es-toolkit";
import { useState } from "react";

export type FieldValue = string | boolean | string[];

/** Holds what the server has for each field of a form, by the field's name. */
export type Saved = Record<string, FieldValue>;

/** A field with a value to begin with. Its key is its name, unless several fields may share that. */
export interface Source {
  key: string;
  name: string;
  current: FieldValue;
}

export interface Draft {
  value: FieldValue;
  set: (value: FieldValue) => void;
  /** Someone else has saved this since the user began to edit the field. */
  rival: FieldValue | undefined;
}

export interface Drafts {
  of: (source: Source) => Draft;
  /** Returns the names of the edited fields, and by their keys the changes that saving would replace. */
  compare: (sources: Source[]) => { edited: string[]; rivals: Partial<Saved> };
  /** Drops the edits of this render, which were saved. What was typed since then stays. */
  markSaved: () => void;
}

/** A field shows the saved value until the user edits it, and from then on keeps what they typed. */
export function useDrafts(): Drafts {
  const [edits, setEdits] = useState<Partial<Record<string, { value: FieldValue; base: FieldValue }>>>({});
  const isEdited = ({ key, current }: Source): boolean => key in edits && !isEqual(edits[key]?.value, current);
  const hasRival = (source: Source): boolean => isEdited(source) && !isEqual(source.current, edits[source.key]?.base);

  function of(source: Source): Draft {
    const { key, current } = source;
    const set = (value: FieldValue): void =>
      setEdits((all) =>
        isEqual(value, current) ? omit(all, [key]) : { ...all, [key]: { value, base: all[key]?.base ?? current } },
      );
    return { value: edits[key]?.value ?? current, set, rival: hasRival(source) ? current : undefined };
  }
  function compare(sources: Source[]): ReturnType<Drafts["compare"]> {
    return {
      edited: sources.filter(isEdited).map(({ name }) => name),
      rivals: Object.fromEntries(sources.filter(hasRival).map(({ key, current }) => [key, current])),
    };
  }
  function markSaved(): void {
    setEdits((all) => {
      const later = omitBy(all, (edit, key) => edit === edits[key]);
      return mapValues(later, (edit, key) => edit && { ...edit, base: edits[key]?.value ?? edit.base });
    });
  }
  return { of, compare, markSaved };
}
