import { useApolloClient, useQuery } from "@apollo/client/react";
import type { ReactElement, ReactNode } from "react";
import { NavLink } from "react-router";
import { endLogin } from "../client/token.ts";
import { useRefetchOn } from "../client/use-live.ts";
import { LogOut, Me, NotificationAdded, UnreadCount } from "../generated/operations.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { toast } from "../ui/toast.tsx";
import { ThemeSwitch } from "./theme-switch.tsx";
import { useIsLoggedIn } from "./viewer.tsx";

function Item({ to, icon, children }: { to: string; icon: IconName; children: ReactNode }): ReactElement {
  return (
    <NavLink to={to}>
      <Icon name={icon} />
      {children}
    </NavLink>
  );
}

function MemberItems(): ReactElement {
  const client = useApolloClient();
  const me = useQuery(Me).data?.me;
  const unread = useQuery(UnreadCount).data?.notifications.totalCount ?? 0;
  useRefetchOn(NotificationAdded, {}, ({ notificationAdded }) => toast(notificationAdded.text));
  // This browser forgets the token even if the server cannot be told.
  const logOut = (): void =>
    void client
      .mutate({ mutation: LogOut })
      .catch(() => undefined)
      .then(endLogin);
  return (
    <>
      <Item to="/notifications" icon="bell">
        Notifications {unread > 0 && <span className="count">{unread}</span>}
      </Item>
      <Item to="/settings" icon="sliders">
        Settings
      </Item>
      {me?.role === "ADMIN" && (
        <Item to="/admin" icon="key">
          Admin
        </Item>
      )}
      <button onClick={logOut}>
        <Icon name="door" />
        Log out
      </button>
    </>
  );
}

export function Menu(): ReactElement {
  return (
    <nav aria-label="Main">
      <div>
        <Item to="/" icon="house">
          Home
        </Item>
        <Item to="/games" icon="die">
          Games
        </Item>
        <Item to="/sessions" icon="calendar">
          Sessions
        </Item>
        <Item to="/polls" icon="bars">
          Polls
        </Item>
        <Item to="/plays" icon="cup">
          Plays
        </Item>
        <Item to="/players" icon="pawn">
          Players
        </Item>
        <Item to="/quests" icon="flag">
          Quests
        </Item>
        <Item to="/arcade" icon="joystick">
          Arcade
        </Item>
        <Item to="/contact" icon="letter">
          Contact
        </Item>
      </div>
      <div>
        {useIsLoggedIn() ? (
          <MemberItems />
        ) : (
          <Item to="/login" icon="door">
            Log in
          </Item>
        )}
        <ThemeSwitch />
      </div>
    </nav>
  );
}
