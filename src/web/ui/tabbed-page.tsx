import type { ReactElement, ReactNode } from "react";
import { Navigate, NavLink, useParams } from "react-router";
import { Page } from "./page.tsx";

interface Props {
  title: string;
  /** Its route must be this, with `/:tab?` after it. */
  path: string;
  /** The tab with no key is the one at `path` itself. */
  tabs: ([key: string, label: string, content: ReactNode] | false)[];
  /** These stand above every tab. */
  notices?: ReactNode;
}

/** Splits a page into tabs, each with an address of its own. */
export function TabbedPage({ title, path, notices, ...props }: Props): ReactElement {
  const tabs = props.tabs.filter((tab) => tab !== false);
  const { tab = "" } = useParams();
  const shown = tabs.find(([key]) => key === tab);
  if (!shown) return <Navigate to={path} replace />;
  return (
    <Page title={title}>
      {notices}
      <nav className="tabs" aria-label={title} data-repeats>
        {tabs.map(([key, label]) => (
          <NavLink key={key} to={key ? `${path}/${key}` : path} end>
            {label}
          </NavLink>
        ))}
      </nav>
      <div className="page" key={tab}>
        {shown[2]}
      </div>
    </Page>
  );
}
