import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { About } from "../generated/operations.ts";

interface Props {
  verb: string;
  /** Shows only the providers whose key passes this. */
  filter?: (key: string) => boolean;
  onLeave?: () => void;
}

/** Each link leaves the app for a provider, which sends the browser back to `/signin`. */
export function ProviderLinks({ verb, filter = () => true, onLeave }: Props): ReactElement | null {
  const providers = useQuery(About).data?.about.signInProviders.filter(({ key }) => filter(key));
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
