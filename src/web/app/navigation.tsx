import { useApolloClient } from "@apollo/client/react";
import {
  Bell,
  CalendarDays,
  Dices,
  Flag,
  House,
  Joystick,
  LogIn,
  LogOut,
  type LucideIcon,
  Mail,
  Medal,
  Megaphone,
  Menu,
  Settings,
  Shield,
  Trophy,
  Users,
  Vote,
} from "lucide-react";
import { type ReactElement, type ReactNode, use } from "react";
import { Link, NavLink } from "react-router";
import { endLogin } from "../client/token.ts";
import { useAbout } from "../client/use-about.ts";
import * as api from "../generated/operations.ts";
import { Avatar } from "../pictures/cover.tsx";
import { Label } from "../ui/label.tsx";
import { UnreadContext } from "../ui/page.tsx";
import crest from "./crest.svg";
import { HiddenPartsContext } from "./parts.tsx";
import { ThemeSwitch } from "./theme-switch.tsx";
import { useIsLoggedIn, ViewerContext } from "./viewer.tsx";

type Item = [path: string, label: string, icon: LucideIcon, part?: api.ClubPart];

/** These are a phone's tabs, and the first group of the menu on a desktop. */
const TABS: Item[] = [
  ["/", "Home", House],
  ["/sessions", "Sessions", CalendarDays],
  ["/games", "Games", Dices],
  ["/plays", "Plays", Trophy, "PLAYS"],
];
const CONTACT: Item = ["/contact", "Contact", Mail];
const GROUPS: Record<string, Item[]> = {
  Club: [
    ["/announcements", "Announcements", Megaphone],
    ["/polls", "Polls", Vote],
    ["/leagues", "Leagues", Medal, "TOURNAMENTS"],
    ["/players", "Players", Users],
    CONTACT,
  ],
  "For fun": [
    ["/quests", "Quests", Flag, "QUESTS"],
    ["/arcade", "Arcade", Joystick, "ARCADE"],
  ],
};
const MAX_COUNT_SHOWN = 99;

function useWithoutHidden(): (items: Item[]) => Item[] {
  const hidden = use(HiddenPartsContext) ?? [];
  return (items) => items.filter(([, , , part]) => !part || !hidden.includes(part));
}

function linkTo([path, label, icon]: Item): ReactElement {
  return (
    <NavLink key={path} to={path} end={path === "/players"}>
      <Label icon={icon}>{label}</Label>
    </NavLink>
  );
}

function Group({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <div role="group" aria-label={name}>
      <p aria-hidden="true">{name}</p>
      {children}
    </div>
  );
}

function BellLink({ className }: { className: string }): ReactElement {
  const unread = use(UnreadContext);
  return (
    <NavLink className={className} to="/notifications">
      <Label icon={Bell}>Notifications</Label>{" "}
      {unread > 0 && <span className="count">{unread > MAX_COUNT_SHOWN ? `${MAX_COUNT_SHOWN}+` : unread}</span>}
    </NavLink>
  );
}

function LogOutButton(): ReactElement {
  const client = useApolloClient();
  // This browser forgets the token even if the server cannot be told.
  const logOut = (): void =>
    void client
      .mutate({ mutation: api.LogOut })
      .catch(() => undefined)
      .then(endLogin);
  return (
    <button onClick={logOut}>
      <Label icon={LogOut}>Log out</Label>
    </button>
  );
}

function MemberGroups(): ReactElement {
  const viewer = use(ViewerContext);
  const withoutHidden = useWithoutHidden();
  return (
    <>
      {Object.entries(GROUPS).map(
        ([name, items]) =>
          withoutHidden(items).length > 0 && (
            <Group key={name} name={name}>
              {withoutHidden(items).map(linkTo)}
            </Group>
          ),
      )}
      <Group name="You">
        <BellLink className="wide-only" />
        <NavLink to={viewer ? `/players/${viewer.id}` : "/players"}>
          {viewer ? <Avatar {...viewer} /> : <span className="avatar" />}
          Your page
        </NavLink>
        {linkTo(["/settings", "Settings", Settings])}
        {viewer?.role === "ADMIN" && linkTo(["/admin", "Admin", Shield])}
        <LogOutButton />
      </Group>
    </>
  );
}

/** A phone has a bar on top, tabs at the bottom, and the rest in a sheet. On a desktop that sheet is a sidebar. */
export function Navigation(): ReactElement {
  const about = useAbout();
  const isLoggedIn = useIsLoggedIn();
  const schedule: Item[] = about?.hasPublicSchedule ? [["/schedule", "What is on", CalendarDays]] : [];
  const isMember = !use(ViewerContext)?.awaitsApproval && isLoggedIn;
  const first: Item = isLoggedIn ? ["/", "Home", House] : ["/login", "Log in", LogIn];
  const tabs = useWithoutHidden()(isMember ? TABS : [first, CONTACT, ...schedule]);
  const brand = (
    <Link className="brand" to="/">
      <img src={about?.logo?.url ?? crest} alt="" />
      <span>{about?.name ?? "Guildhall"}</span>
    </Link>
  );
  return (
    <>
      <div className="top-bar">
        {brand}
        {isMember && <BellLink className="bell compact" />}
      </div>
      <nav className="tab-bar" aria-label="Tabs" data-repeats>
        {tabs.map(linkTo)}
        <button popoverTarget="drawer">
          <Label icon={Menu}>Menu</Label>
        </button>
      </nav>
      <nav
        className="drawer"
        id="drawer"
        aria-label="Main"
        popover="auto"
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
      >
        <div className="wide-only">
          {brand}
          {tabs.map(linkTo)}
        </div>
        {isMember ? <MemberGroups /> : isLoggedIn && <LogOutButton />}
        <ThemeSwitch />
      </nav>
    </>
  );
}
