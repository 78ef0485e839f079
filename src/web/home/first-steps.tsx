import { Check } from "lucide-react";
import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import type { HomeQuery } from "../generated/operations.ts";
import { Section } from "../ui/page.tsx";

type Step = [isDone: boolean, path: string, title: string, detail: string];

function firstNight({ anySession }: HomeQuery): Step {
  return [
    anySession.edges.length > 0,
    "/sessions/new",
    "Plan the first night",
    "One date or a series, with a game or without.",
  ];
}

function stepsOfAdmin(home: HomeQuery, games: Step): Step[] {
  const isChosen = (field: string): boolean => home.about.chosenFields.includes(field);
  return [
    [isChosen("name"), "/admin/club", "Name your club", "Give it a logo, and a few words for its front page."],
    [isChosen("timeZone"), "/admin/club", "Set its time zone", "Sessions are planned in it."],
    [
      isChosen("joinPolicy"),
      "/admin/joining",
      "Choose who may join",
      "Until you do, anyone who finds the address can.",
    ],
    games,
    firstNight(home),
    [
      home.players.pageInfo.hasNextPage,
      "/admin/invitations",
      "Invite your members",
      "Paste their addresses, or hand out links.",
    ],
  ];
}

/** Says what to do first, until all is done but the games, which a club can do without. */
export function FirstSteps(home: HomeQuery): ReactElement | null {
  const isAdmin = useViewer().role === "ADMIN";
  const hasGames = home.anyGame.edges.length > 0;
  const games: Step = isAdmin
    ? [
        hasGames,
        "/admin/import",
        "Bring your games",
        "From BoardGameGeek or a spreadsheet. Your calendar can come too.",
      ]
    : [hasGames, "/import", "Bring your shelf", "From BoardGameGeek, BG Stats or a spreadsheet."];
  const steps = isAdmin ? stepsOfAdmin(home, games) : [games, firstNight(home)];
  if (steps.every((step) => step[0] || step === games)) return null;
  return (
    <Section title="First steps">
      <ol className="list tight">
        {steps.map(([isDone, path, title, detail], index) => (
          <li key={title}>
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
