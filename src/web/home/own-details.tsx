import type { ReactElement } from "react";
import { Link } from "react-router";
import { useIsShown } from "../app/parts.tsx";
import { useViewer } from "../app/viewer.tsx";
import type { HomeQuery } from "../generated/operations.ts";
import { VerifyNotice } from "../mail/verify-notice.tsx";
import { PlayerLine } from "../players/player-line.tsx";
import { QuestCard } from "../quests/quest-card.tsx";
import { count, joinWithDots } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";

export function OwnDetails({ me, account }: HomeQuery): ReactElement {
  const viewer = useViewer();
  const hasQuests = useIsShown("QUESTS");
  const { email, rank, score, region } = viewer;
  return (
    <div className="aside page">
      <Section title="You">
        <div className="card stack">
          <PlayerLine player={viewer} detail={email ?? undefined} />
          {hasQuests && <p className="muted">{joinWithDots(`Rank ${rank}`, count(score, "point"), region?.name)}</p>}
          <Link className="button" to="/sessions?mine=yes">
            Your sessions
          </Link>
          <Link className="button" to="/games">
            Choose a game to create a session
          </Link>
        </div>
        <VerifyNotice {...account} />
      </Section>
      {hasQuests && me?.currentQuest && (
        <Section title="Current quest">
          <div className="card">
            <QuestCard quest={me.currentQuest} />
          </div>
        </Section>
      )}
    </div>
  );
}
