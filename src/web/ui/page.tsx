import { createContext, type ReactElement, type ReactNode, useContext, useId } from "react";
import { Link } from "react-router";

/** Holds the number of unread notifications, which leads the title of every page. */
export const UnreadContext = createContext(0);

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ lead, actions, children }: Omit<Props, "title">): ReactElement {
  return (
    <div className="heading">
      <div>
        {children}
        {lead && <div className="muted">{lead}</div>}
      </div>
      {actions && <div className="actions">{actions}</div>}
    </div>
  );
}

/** A `cover` goes above the title, and a `portrait` beside it. */
export function Page({
  title,
  cover,
  portrait,
  children,
  ...heading
}: Props & { cover?: ReactNode; portrait?: ReactNode }): ReactElement {
  const unread = useContext(UnreadContext);
  const top = (
    <Heading {...heading}>
      <h1>{title}</h1>
    </Heading>
  );
  return (
    <div className="page">
      <title>{unread > 0 ? `(${unread}) ${title}` : title}</title>
      {cover}
      {portrait ? (
        <div className="portrait">
          {portrait}
          {top}
        </div>
      ) : (
        top
      )}
      {children}
    </div>
  );
}

export function Section({ title, children, isCard = false, ...heading }: Props & { isCard?: boolean }): ReactElement {
  const id = useId();
  return (
    <section className={isCard ? "card stack" : "stack"} aria-labelledby={id}>
      <Heading {...heading}>
        <h2 id={id}>{title}</h2>
      </Heading>
      {children}
    </section>
  );
}

/** Shows labelled values, and leaves out any that is null or undefined. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactElement {
  return (
    <dl className="card facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Missing({ what }: { what: string }): ReactElement {
  return (
    <Page title={`No such ${what}`}>
      <p className="empty">
        It may have been deleted, or it may not be yours to see. <Link to="/">Go home</Link>
      </p>
    </Page>
  );
}
