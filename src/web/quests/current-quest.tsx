import { useQuery } from "@apollo/client/react";
import type { ReactElement, ReactNode } from "react";
import { CurrentQuest } from "../generated/operations.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Section } from "../ui/page.tsx";
import { QuestCard } from "./quest-card.tsx";

export function CurrentQuestSection({ empty }: { empty: ReactNode }): ReactElement {
  return (
    <Section title="Current quest">
      <Loaded result={useQuery(CurrentQuest)}>
        {({ me }) =>
          me?.currentQuest ? (
            <div className="card">
              <QuestCard quest={me.currentQuest} />
            </div>
          ) : (
            <p className="empty">{empty}</p>
          )
        }
      </Loaded>
    </Section>
  );
}
