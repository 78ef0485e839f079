import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect } from "react";
import { Link } from "react-router";
import { Label } from "./label.tsx";
import { Page } from "./page.tsx";
import "./venue-screen.css";

interface Props {
  title: string;
  /** Closing it leads to this path. */
  back: string;
  corner?: ReactNode;
  children: ReactNode;
}

const SECONDS_A_PAGE = 10;

/** Fills the window with large type. No one is there to scroll, so what does not fit is shown in turns. */
export function VenueScreen({ title, back, corner, children }: Props): ReactElement {
  useEffect(() => {
    const timer = setInterval(() => {
      const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
      scrollTo({ top: isAtEnd ? 0 : scrollY + 0.8 * innerHeight, behavior: "smooth" });
    }, SECONDS_A_PAGE * 1000);
    return () => clearInterval(timer);
  }, []);
  const actions = (
    <>
      {corner && <strong className="screen-corner">{corner}</strong>}
      <Link className="button compact" to={back}>
        <Label icon={X}>Close</Label>
      </Link>
    </>
  );
  return (
    <div className="venue-screen">
      <Page title={title} actions={actions}>
        {children}
      </Page>
    </div>
  );
}
