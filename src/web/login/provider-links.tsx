import type { ReactElement } from "react";
import { useAbout } from "../client/use-about.ts";

interface Props {
  verb: string;
  /** Shows only the providers whose key passes this. */
  filter?: (key: string) => boolean;
  onLeave?: () => void;
}

/** Each link leaves the app for a provider, which sends the browser back to `/signin`. */
export function ProviderLinks({ verb, filter = () => true, onLeave }: Props): ReactElement | null {
  const providers = useAbout()?.signInProviders.filter(({ key }) => filter(key));
  if (!providers?.length) return null;
  return (
    <div className="actions">
      {providers.map(({ key, label, url }) => (
        <a key={key} className="button" href={url} onClick={onLeave}>
          {verb} {label}
        </a>
      ))}
    </div>
  );
}
