import type { ReactElement } from "react";
import { Icon } from "./icon.tsx";

export function RemovableChip({ label, onRemove }: { label: string; onRemove: () => void }): ReactElement {
  return (
    <button type="button" className="chip" aria-label={`Remove ${label}`} onClick={onRemove}>
      {label}
      <Icon name="cross" />
    </button>
  );
}
