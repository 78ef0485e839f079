import { isEqual, mapValues, omit, omitBy, pickBy } from "es-toolkit";
import { useState } from "react";

export type FieldValue = string | boolean | string[];

/** Holds what the server has for each field of a form, by the field's name. */
export type Saved = Record<string, FieldValue>;

export interface Draft {
  value: FieldValue;
  set: (value: FieldValue) => void;
  /** Someone else has saved this since the user began to edit the field. */
  rival: FieldValue | undefined;
}

export interface Drafts {
  of: (name: string) => Draft | undefined;
  edited: string[];
  rivals: Partial<Saved>;
  /** Drops the edits of this render, which were saved. What was typed since then stays. */
  markSaved: () => void;
}

/** A field shows the saved value until the user edits it, and from then on keeps what they typed. */
export function useDrafts(saved: Saved): Drafts {
  const [edits, setEdits] = useState<Partial<Record<string, { value: FieldValue; base: FieldValue }>>>({});
  const edited = Object.keys(edits).filter((name) => !isEqual(edits[name]?.value, saved[name]));
  const rivals = pickBy(saved, (value, name) => edited.includes(name) && !isEqual(value, edits[name]?.base));

  function of(name: string): Draft | undefined {
    const current = saved[name];
    if (current === undefined) return undefined;
    const set = (value: FieldValue): void =>
      setEdits((all) =>
        isEqual(value, current) ? omit(all, [name]) : { ...all, [name]: { value, base: all[name]?.base ?? current } },
      );
    return { value: edits[name]?.value ?? current, set, rival: rivals[name] };
  }
  function markSaved(): void {
    setEdits((all) => {
      const later = omitBy(all, (edit, name) => edit === edits[name]);
      return mapValues(later, (edit, name) => edit && { ...edit, base: edits[name]?.value ?? edit.base });
    });
  }
  return { of, edited, rivals, markSaved };
}
