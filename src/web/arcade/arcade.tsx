import type { ReactElement } from "react";
import { Page } from "../ui/page.tsx";

export function Arcade(): ReactElement {
  return <Page title="Arcade" />;
}
