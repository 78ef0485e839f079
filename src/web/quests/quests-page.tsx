import type { ReactElement } from "react";
import { Link } from "react-router";
import { useViewer } from "../app/viewer.tsx";
import { useAbout } from "../client/use-about.ts";
import { type QuestFilter, Quests } from "../generated/operations.ts";
import { DialogButton } from "../ui/dialog.tsx";
import { Filters, SelectFilter, TextFilter, useFilters } from "../ui/filters.tsx";
import { Page, Section } from "../ui/page.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { CurrentQuestSection } from "./current-quest.tsx";
import { PostQuestForm } from "./post-quest-form.tsx";
import { QuestCard } from "./quest-card.tsx";
import { RegionFilter } from "./regions.tsx";

export function QuestsPage(): ReactElement {
  const viewer = useViewer();
  const [params] = useFilters();
  const canPost = useAbout()?.onlyAdminsPostQuests === false || viewer.role === "ADMIN";
  const views: [value: string, label: string, filter: QuestFilter][] = [
    ["", "Available", { status: "AVAILABLE" }],
    ["review", "To review", { awaitsReview: true, authorId: viewer.role === "ADMIN" ? null : viewer.id }],
    ["mine", "Posted by me", { authorId: viewer.id }],
    ["taken", "Taken", { status: "ACTIVE" }],
    ["finished", "Finished", { status: "FINISHED" }],
  ];
  const [view, , narrowing] = views.find(([value]) => value === (params.get("show") ?? "")) ?? [];
  const filter = { ...narrowing, regionId: params.get("region"), search: params.get("search") };
  return (
    <Page
      title="Quests"
      actions={
        <>
          <Link className="button" to="/quests/leaderboard">
            Leaderboards and regions
          </Link>
          {canPost && (
            <DialogButton label="Post a quest" tone="primary">
              {(close) => <PostQuestForm regionId={filter.regionId ?? viewer.region?.id ?? null} close={close} />}
            </DialogButton>
          )}
        </>
      }
    >
      <CurrentQuestSection empty="You hold no quest. Take one below; you can hold one at a time." />
      <Section title="The board">
        <Filters>
          <RegionFilter />
          <SelectFilter name="show" label="Show" options={views.map(([value, label]) => [value, label])} />
          <TextFilter name="search" label="Search" />
        </Filters>
        <PagedList
          query={Quests}
          variables={{ filter, orderBy: view ? "NEWEST" : "OLDEST" }}
          pick={({ quests }) => quests}
          empty="No quest here."
        >
          {(quest) => <QuestCard quest={quest} />}
        </PagedList>
      </Section>
    </Page>
  );
}
