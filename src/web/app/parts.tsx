import { createContext, use, type ReactElement, type ReactNode } from "react";
import { Outlet } from "react-router";
import type { ClubPart } from "../generated/operations.ts";
import { Missing } from "../ui/page.tsx";

/** Holds the parts that the club does not use, or undefined until that is known. */
export const HiddenPartsContext = createContext<ClubPart[] | undefined>(undefined);

/** It is false until the answer is known, so that a hidden part never flashes by. */
export function useIsShown(part: ClubPart): boolean {
  return use(HiddenPartsContext)?.includes(part) === false;
}

/** It is false until the answer is known too, for what must not wait for that. */
export function useIsHidden(part: ClubPart): boolean {
  return use(HiddenPartsContext)?.includes(part) ?? false;
}

export function IfShown({ part, children }: { part: ClubPart; children: ReactNode }): ReactNode {
  return useIsShown(part) && children;
}

export function PagesOfPart({ part }: { part: ClubPart }): ReactElement {
  return useIsHidden(part) ? <Missing what="page" /> : <Outlet />;
}
