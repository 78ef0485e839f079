import type { SubjectFragment } from "../generated/operations.ts";

export function pathOfSubject(subject: SubjectFragment): string | null {
  switch (subject.__typename) {
    case "Comment":
      return subject.session ? `/sessions/${subject.session.id}` : null;
    case "Table":
      return `/sessions/${subject.night.id}`;
    case "Series":
      return `/series/${subject.id}`;
    case "Quest":
      return "/quests";
    default:
      return "id" in subject ? `/${subject.__typename.toLowerCase()}s/${subject.id}` : null;
  }
}

export function nameOfSubject(subject: SubjectFragment): string | null {
  if ("name" in subject) return subject.name;
  if ("title" in subject) return subject.title;
  return "displayName" in subject ? subject.displayName : null;
}
