import { useCombobox } from "downshift";
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useState } from "react";
import { useDebounce } from "use-debounce";
import { FieldFrame, type Labelled } from "./fields.tsx";
import { TYPING_PAUSE_MILLISECONDS } from "./filters.tsx";
import "./picker.css";
import type { Draft } from "./use-drafts.ts";

export interface Choice {
  id: string;
  name: string;
  /** This tells it from its namesakes. */
  detail?: string;
  picture?: ReactNode;
}

/** `choices` is undefined until they have come. */
export interface Found {
  choices: Choice[] | undefined;
  error: unknown;
}

interface Props extends Labelled {
  /** This hook finds the choices for what was typed. It is given null while the list is closed. */
  useChoices: (search: string | null) => Found;
  /** The field shows this name while nothing is being typed. */
  chosenName?: string | undefined;
  onPick: (choice: Choice) => void;
  placeholder?: string;
  draft?: Draft | undefined;
  /** Names the value that someone else has saved meanwhile. */
  rivalName?: string | undefined;
}

function noteOf({ choices, error }: Found): string | null {
  if (error) return "The list could not be loaded.";
  return choices ? (choices.length === 0 ? "Nothing matches." : null) : "Searching…";
}

/** Finds one of many things by part of its name. What is typed and not picked is dropped when the field is left. */
export function Picker({ useChoices, chosenName = "", onPick, placeholder, ...frame }: Props): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const [isOpen, setIsOpen] = useState(false);
  const [takesFirst, setTakesFirst] = useState(false);
  const [search] = useDebounce(typed?.trim() ?? "", TYPING_PAUSE_MILLISECONDS);
  // Choices for an earlier text are not shown, since they would change under a finger.
  const found = useChoices(isOpen && search === (typed?.trim() ?? "") ? search : null);
  const items = found.choices ?? [];
  function setOpen(opens: boolean): void {
    setIsOpen(opens);
    if (!opens) setTyped(null);
  }
  // Enter may be pressed before the choices have come.
  useEffect(() => {
    if (!takesFirst || (isOpen && !found.choices)) return;
    setTakesFirst(false);
    if (!items[0]) return;
    onPick(items[0]);
    setOpen(false);
  }, [takesFirst, isOpen, !found.choices]);
  const box = useCombobox({
    items,
    isOpen,
    inputValue: typed ?? chosenName,
    selectedItem: null,
    itemToString: () => "",
    onIsOpenChange: (changes) => setOpen(changes.isOpen),
    onSelectedItemChange({ selectedItem, type }) {
      if (selectedItem && type !== useCombobox.stateChangeTypes.InputBlur) onPick(selectedItem);
    },
  });
  function onKeyDown(event: KeyboardEvent): void {
    // With the list closed, Escape is for the dialog around it.
    if (event.key === "Escape" && !isOpen) Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
    const highlighted = items[box.highlightedIndex];
    if (event.key === "Tab" && highlighted) onPick(highlighted);
    if (event.key !== "Enter" || !typed || box.highlightedIndex >= 0 || event.nativeEvent.isComposing) return;
    Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
    event.preventDefault();
    setTakesFirst(true);
  }
  const note = isOpen && noteOf(found);
  return (
    <FieldFrame {...frame}>
      {(control) => (
        <div className="picker">
          <input
            {...box.getInputProps({
              ...control,
              placeholder,
              "aria-labelledby": undefined,
              onKeyDown,
              onChange({ currentTarget }) {
                setTyped(currentTarget.value);
                setTakesFirst(false);
              },
              onFocus: ({ currentTarget }) => currentTarget.select(),
            })}
          />
          <div className="choices" hidden={!isOpen}>
            <ul {...box.getMenuProps({ "aria-label": `Choices of ${frame.label}` })} hidden={items.length === 0}>
              {items.map((item, index) => (
                <li key={item.id} {...box.getItemProps({ item, index })} aria-selected={index === box.highlightedIndex}>
                  {item.picture}
                  <span>
                    {item.name} <small className="muted">{item.detail}</small>
                  </span>
                </li>
              ))}
            </ul>
            {note && (
              <p className="muted" role="status">
                {note}
              </p>
            )}
          </div>
        </div>
      )}
    </FieldFrame>
  );
}
