import { Ellipsis, type LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useId } from "react";
import { Label } from "./label.tsx";

interface Props {
  label: string;
  icon?: LucideIcon;
  /** Only the icon shows, as at the end of a row. */
  isCompact?: boolean;
  children: ReactNode;
}

/**
 * Folds away any buttons and links, and is hidden while there are none. They stay mounted when it closes, so each keeps
 * its dialog. The browser handles Escape, the order of focus and a click outside.
 */
export function Menu({ label, icon = Ellipsis, isCompact = false, children }: Props): ReactElement {
  const id = useId();
  return (
    <div className="menu">
      <button type="button" className={isCompact ? "button compact" : "button"} popoverTarget={id}>
        <Label icon={icon}>{label}</Label>
      </button>
      <div id={id} popover="auto" onClick={({ currentTarget }) => currentTarget.hidePopover()}>
        {children}
      </div>
    </div>
  );
}
