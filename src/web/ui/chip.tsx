import { X } from "lucide-react";
import type { ReactElement } from "react";

export function RemovableChip({ label, onRemove }: { label: string; onRemove: () => void }): ReactElement {
  return (
    <button type="button" className="chip" aria-label={`Remove ${label}`} onClick={onRemove}>
      {label}
      <X />
    </button>
  );
}
