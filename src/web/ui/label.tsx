import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";

/** Holds a control's words. Where it is `compact` only the icon shows, and a screen reader still gets the words. */
export function Label({ icon: Icon, children }: { icon?: LucideIcon | undefined; children: string }): ReactElement {
  return (
    <>
      {Icon && <Icon />}
      <span className="label">{children}</span>
    </>
  );
}
