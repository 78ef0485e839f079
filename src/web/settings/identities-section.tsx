import { useQuery } from "@apollo/client/react";
import type { ReactElement } from "react";
import { useAbout } from "../client/use-about.ts";
import { useMutate } from "../client/use-mutate.ts";
import { OwnAccount, UnlinkIdentity } from "../generated/operations.ts";
import { ProviderLinks } from "../login/provider-links.tsx";
import { Action } from "../ui/action.tsx";
import { Section } from "../ui/page.tsx";

export function IdentitiesSection(): ReactElement | null {
  const mutate = useMutate();
  const providers = useAbout()?.signInProviders ?? [];
  const { identities, hasPassword } = useQuery(OwnAccount).data?.account ?? {};
  if (!identities || providers.length + identities.length === 0) return null;
  return (
    <Section title="Linked accounts" lead="Each of these can log in as you." isCard>
      {identities.length > 0 && (
        <ul className="list">
          {identities.map(({ id, provider, label }) => (
            <li key={id}>
              <div className="body">
                <span className="title">{label}</span>
                <p className="muted">{providers.find(({ key }) => key === provider)?.label ?? "No longer offered"}</p>
              </div>
              {(hasPassword === true || identities.length > 1) && (
                <Action
                  confirm={{
                    question: `Unlink ${label}?`,
                    consequence:
                      "It can no longer log in or act as you, and other browsers that logged in with it are logged out.",
                  }}
                  run={() => mutate(UnlinkIdentity, { id })}
                >
                  Unlink
                </Action>
              )}
            </li>
          ))}
        </ul>
      )}
      <ProviderLinks verb="Link" filter={(key) => !identities.some(({ provider }) => provider === key)} />
    </Section>
  );
}
