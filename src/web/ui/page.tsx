import { type ReactElement, type ReactNode, useId } from "react";
import { Link } from "react-router";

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
        {lead && <p className="muted">{lead}</p>}
      </div>
      {actions && <div className="actions">{actions}</div>}
    </div>
  );
}

export function Page({ title, cover, children, ...heading }: Props & { cover?: ReactNode }): ReactElement {
  return (
    <div className="page">
      <title>{title}</title>
      {cover}
      <Heading {...heading}>
        <h1>{title}</h1>
      </Heading>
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
