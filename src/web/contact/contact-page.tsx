import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Rules } from "../club/front-page.tsx";
import { About, ClubWords } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";

export function ContactPage(): ReactElement {
  const words = useQuery(ClubWords).data?.about;
  return (
    <Page title="Contact">
      <Loaded result={useQuery(About)}>
        {({ about: { name, contactEmail, links, version } }) => (
          <>
            <Section title={name} lead="Questions, ideas, or a forgotten password?" isCard>
              {!contactEmail && links.length === 0 && (
                <p className="empty">No address or links have been set. Speak to an admin.</p>
              )}
              <div className="actions">
                {contactEmail && (
                  <a className="button primary" href={`mailto:${encodeURIComponent(contactEmail).replace("%40", "@")}`}>
                    Write to {contactEmail}
                  </a>
                )}
                {links
                  .filter(({ url }) => /^https?:\/\//i.test(url))
                  .map(({ label, url }) => (
                    <a key={url} className="button" href={url} rel="noreferrer">
                      {label}
                    </a>
                  ))}
              </div>
            </Section>
            {words && <Rules {...words} />}
            <p className="muted">
              Guildhall {version}. Building a bot? Try the <a href="/playground">API playground</a>.
            </p>
          </>
        )}
      </Loaded>
    </Page>
  );
}
