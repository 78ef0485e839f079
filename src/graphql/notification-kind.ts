import { registerEnumType } from "type-graphql";

export const NotificationKindEnum: Record<string, string> = {};
const valuesConfig: Record<string, { description: string }> = {};
registerEnumType(NotificationKindEnum, {
  name: "NotificationKind",
  description: "Why a player is told.",
  valuesConfig,
});

/** TypeGraphQL reads an enum's values when it builds a schema, so each schema has those of its own features. */
export function setNotificationKinds(kinds: { name: string; description: string }[]): void {
  for (const name of Object.keys(NotificationKindEnum)) Reflect.deleteProperty(NotificationKindEnum, name);
  for (const { name, description } of kinds) [NotificationKindEnum[name], valuesConfig[name]] = [name, { description }];
}
