import { pick, pickBy, range } from "es-toolkit";
import type { ReactElement } from "react";
import { IfShown } from "../app/parts.tsx";
import "../club/club.css";
import type { ClubPart, LinkInput, UpdateClubInput } from "../generated/operations.ts";
import { PictureButton } from "../pictures/picture-button.tsx";
import { Checkbox, Field, ProblemAt, Select, TextArea } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { useTyped } from "../ui/form.tsx";
import { VIEWER_ZONE } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";
import { zoneOptions } from "../ui/zoned-time.ts";
import { type Club, ClubForm, LockableCheckbox, lockOf, WithClub } from "./club-form.tsx";

const PARTS: [ClubPart, string][] = [
  ["PLAYS", "Plays, with ratings and statistics"],
  ["TOURNAMENTS", "Tournaments and leagues"],
  ["QUESTS", "Quests, with points, ranks and regions"],
  ["ARCADE", "The arcade"],
];

/** A line is a label and then an address, or an address alone. */
function linksIn(text: string): LinkInput[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line) => {
    const url = line.split(/\s/).at(-1) ?? "";
    return { label: line.slice(0, -url.length).trim() || url, url };
  });
}

function LinksField({ club }: { club: Club }): ReactElement {
  const lineCount = useTyped().links?.split("\n").length ?? 0;
  return (
    <>
      <TextArea
        name="links"
        label="Links"
        hint="One a line, as in: Our chat https://example.org/chat"
        {...lockOf(club, "links")}
      />
      {range(lineCount).flatMap((index) =>
        ["label", "url"].map((part) => (
          <ProblemAt key={index + part} path={`links[${index}].${part}`} label={`Link ${index + 1}`} />
        )),
      )}
    </>
  );
}

function AboutForm({ club }: { club: Club }): ReactElement {
  const { name, description, rules, contactEmail, links, logo } = club.about;
  const timeZone = club.about.timeZone ?? VIEWER_ZONE ?? "UTC";
  const saved = {
    name,
    timeZone,
    description: description ?? "",
    rules: rules ?? "",
    contactEmail: contactEmail ?? "",
    links: links.map(({ label, url }) => `${label} ${url}`).join("\n"),
  };

  function read(values: Values): UpdateClubInput {
    const input = {
      name: values.text("name"),
      timeZone: values.text("timeZone"),
      description: values.optional("description"),
      rules: values.optional("rules"),
      contactEmail: values.optional("contactEmail"),
      links: linksIn(values.text("links")),
    };
    // Saving accepts the name and the zone that are only suggested so far.
    const suggested = pickBy(
      pick(input, ["name", "timeZone"]),
      (_value, field) => !club.about.chosenFields.includes(field),
    );
    return { ...suggested, ...values.changes(input) };
  }

  return (
    <Section title="The club" lead="Anyone who visits can see these." isCard>
      <div className="portrait">
        {logo && <img className="logo" src={logo.url} alt="The logo" />}
        <PictureButton nodeId="club" what="logo" hasPicture={Boolean(logo)} />
      </div>
      <ClubForm {...{ club, saved, read }}>
        <Field name="name" label="Name" required {...lockOf(club, "name")} />
        <Select
          name="timeZone"
          label="Time zone"
          options={zoneOptions(timeZone)}
          hint="New sessions are planned in it."
          {...lockOf(club, "timeZone")}
        />
        <TextArea
          name="description"
          label="Description"
          rows={5}
          hint="For the front page. It may have links, *emphasis*, **bold** and lists."
        />
        <TextArea name="rules" label="Rules" rows={5} />
        <Field
          name="contactEmail"
          label="Contact e-mail"
          inputMode="email"
          autoCapitalize="none"
          {...lockOf(club, "contactEmail")}
        />
        <LinksField club={club} />
      </ClubForm>
    </Section>
  );
}

function PartsForm({ club }: { club: Club }): ReactElement {
  const { hiddenParts, onlyAdminsPostQuests } = club.about;
  const saved = {
    ...Object.fromEntries(PARTS.map(([part]) => [part, !hiddenParts.includes(part)])),
    onlyAdminsPostQuests,
    questRewards: club.questRewards.join(", "),
  };

  function read(values: Values): UpdateClubInput {
    return {
      hiddenParts: PARTS.map(([part]) => part).filter((part) => !values.has(part)),
      ...values.changes({
        onlyAdminsPostQuests: values.has("onlyAdminsPostQuests"),
        questRewards: values.text("questRewards").match(/\d+/g)?.map(Number) ?? [],
      }),
    };
  }

  return (
    <Section
      title="What the club uses"
      lead="What you untick leaves every page and notification. Nothing is deleted."
      isCard
    >
      <ClubForm {...{ club, saved, read }}>
        {PARTS.map(([part, label]) => (
          <Checkbox key={part} name={part} label={label} />
        ))}
        <IfShown part="QUESTS">
          <LockableCheckbox club={club} name="onlyAdminsPostQuests" label="Only admins post quests" />
          <Field
            name="questRewards"
            label="Quest rewards"
            required
            hint="The points for each of the five ranks."
            {...lockOf(club, "questRewards")}
          />
        </IfShown>
      </ClubForm>
    </Section>
  );
}

export function ClubSection(): ReactElement {
  return (
    <WithClub>
      {(club) => (
        <>
          <AboutForm club={club} />
          <PartsForm club={club} />
        </>
      )}
    </WithClub>
  );
}
