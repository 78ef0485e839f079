import type { ReactElement } from "react";
import { Link } from "react-router";
import { useAbout } from "../client/use-about.ts";
import { Copyable } from "../ui/copyable.tsx";
import { Section } from "../ui/page.tsx";

export function SnippetSection(): ReactElement {
  const { origin } = location;
  const snippet = [
    `<script type="module" src="${origin}/schedule.js"></script>`,
    `<guildhall-schedule count="5">`,
    `  <a href="${origin}/schedule">See what is on</a>`,
    "</guildhall-schedule>",
  ].join("\n");
  return (
    <Section
      title="The schedule on your website"
      lead="Paste this into any page. It lists the next nights in that page's style, and links to them."
      isCard
    >
      {useAbout()?.hasPublicSchedule ? (
        <Copyable label="Snippet" text={snippet} hasLines />
      ) : (
        <p className="empty">
          The schedule is not public. Turn that on under <Link to="/admin/joining">Joining</Link>.
        </p>
      )}
    </Section>
  );
}
