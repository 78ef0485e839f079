import type { ReactElement } from "react";
import { useMutate } from "../../client/use-mutate.ts";
import { DeleteScenario, Scenarios } from "../../generated/operations.ts";
import { Action } from "../../ui/action.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { Section } from "../../ui/page.tsx";
import { PagedList } from "../../ui/paged-list.tsx";
import { QuestNote } from "../quest-note.tsx";
import { type ScenarioEngine, StartScenario } from "./start-scenario.tsx";
import { UploadForm } from "./upload-form.tsx";

interface Props {
  engine: ScenarioEngine;
  title: string;
  noun: string;
  sessionId?: string;
}

export function ScenarioList({ engine, title, noun, sessionId }: Props): ReactElement {
  const mutate = useMutate();
  return (
    <Section
      title={title}
      actions={
        <DialogButton label={`Upload a ${noun}`}>
          {(close) => <UploadForm engine={engine} close={close} />}
        </DialogButton>
      }
    >
      <PagedList
        query={Scenarios}
        variables={{ engine }}
        pick={(data) => data.scenarios}
        empty={`There is no ${noun}.`}
      >
        {({ id, name, isBuiltIn, author, viewerCanDelete }) => (
          <>
            <div className="body">
              <span className="title">{name}</span>
              <p className="muted">
                {isBuiltIn ? "Built in, and counts for quests" : `By ${author?.name ?? "a former member"}`}
              </p>
              {!isBuiltIn && <QuestNote engine={engine} isStandard={false} />}
            </div>
            <div className="actions">
              {viewerCanDelete && (
                <Action
                  confirm={{
                    question: `Delete ${name}?`,
                    consequence: "No new match can use it. Those that have begun go on.",
                  }}
                  run={() => mutate(DeleteScenario, { id })}
                >
                  Delete
                </Action>
              )}
              <StartScenario label="Play" engine={engine} scenarioId={id} sessionId={sessionId} />
            </div>
          </>
        )}
      </PagedList>
    </Section>
  );
}
