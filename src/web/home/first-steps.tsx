import { Check } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import type { HomeQuery } from "../generated/operations.ts";
import { Section } from "../ui/page.tsx";

/** Says what to do first, until the club has a session and, for an admin, a second member. */
export function FirstSteps({ anyGame, anySession, players }: HomeQuery): ReactElement | null {
  const isAdmin = useViewer().role === "ADMIN";
  const [hasGames, hasSessions] = [anyGame.edges.length > 0, anySession.edges.length > 0];
  const hasMembers = players.pageInfo.hasNextPage;
  if (hasSessions && (hasMembers || !isAdmin)) return null;
  const steps: [isDone: boolean, path: string, title: string, detail: string][] = [
    isAdmin
      ? [
          hasGames,
          "/admin/import",
          "Bring your games",
          "From BoardGameGeek or a spreadsheet. Your calendar can come too.",
        ]
      : [hasGames, "/import", "Bring your shelf", "From BoardGameGeek, BG Stats or a spreadsheet."],
    [hasSessions, "/sessions/new", "Plan the first night", "One date or a series, with a game or without."],
  ];
  if (isAdmin)
    steps.push([hasMembers, "/admin/invitations", "Invite your members", "Paste their addresses, or hand out links."]);
  return (
    <Section title="First steps">
      <ol className="list tight">
        {steps.map(([isDone, path, title, detail], index) => (
          <li key={path}>
            <span className={isDone ? "place done" : "place top"}>
              {isDone ? <Check role="img" aria-label="Done" /> : index + 1}
            </span>
            <div className="body">
              <Link className="title covers-row" to={path}>
                {title}
              </Link>
              <p className="muted">{detail}</p>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
