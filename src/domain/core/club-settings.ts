export type JoinPolicy = "OPEN" | "CODE" | "APPROVAL" | "INVITATION";

export type ClubPart = "QUESTS" | "ARCADE" | "PLAYS" | "TOURNAMENTS";

/** Admins edit these. The names are stored, so never rename one. */
export interface ClubSettings {
  name: string;
  description: string | null;
  rules: string | null;
  /** New players and sessions that name no zone take this one. */
  timeZone: string | null;
  contactEmail: string | null;
  links: { label: string; url: string }[];
  joinPolicy: JoinPolicy;
  /** This counts only under the policy `CODE`. */
  signUpCode: string | null;
  hasPublicSchedule: boolean;
  hiddenParts: ClubPart[];
  onlyAdminsPostQuests: boolean;
  /** Lists what a quest pays at each rank. */
  questRewards: number[];
  /** Names those of the others that are not left to their default. */
  chosenFields: string[];
}

const DEFAULTS: Omit<ClubSettings, "chosenFields"> = {
  name: "Guildhall",
  description: null,
  rules: null,
  timeZone: null,
  contactEmail: null,
  links: [],
  joinPolicy: "OPEN",
  signUpCode: null,
  hasPublicSchedule: false,
  hiddenParts: [],
  onlyAdminsPostQuests: false,
  questRewards: [500, 1000, 1500, 2000, 2500],
};

/** What the environment has `locked` wins over what is `stored`. */
export function clubSettingsOf(locked: Partial<ClubSettings>, stored: unknown = {}): ClubSettings {
  const chosen = { ...(stored as Partial<ClubSettings>), ...locked };
  return { ...DEFAULTS, ...chosen, chosenFields: Object.keys(chosen).sort() };
}
