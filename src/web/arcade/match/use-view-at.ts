import { useApolloClient } from "@apollo/client/react";
import { useEffect, useEffectEvent, useState } from "react";
import { ViewAt, type ViewAtQuery } from "../../generated/operations.ts";

export type View = NonNullable<ViewAtQuery["match"]>["view"];

interface Request {
  id: string;
  /** Null means the latest turn, which needs no replay. */
  turn: number | null;
  /** Requests are at least this many milliseconds apart, to stay within the rate limit. */
  gap: number;
  onView: (view: View) => void;
}

/** Fetches one view at a time. If several turns are asked for meanwhile, only the latest is fetched next. */
export function useViewAt({ id, turn, gap, onView }: Request): { error: unknown; retry: () => void } {
  const client = useApolloClient();
  const [fetched, setFetched] = useState<{ turn: number | null; error?: unknown }>();
  const [isBusy, setIsBusy] = useState(false);

  const fetchView = useEffectEvent(async () => {
    setIsBusy(true);
    const pause = new Promise((resolve) => setTimeout(resolve, gap));
    try {
      const { data } = await client.query({ query: ViewAt, variables: { id, turn }, fetchPolicy: "no-cache" });
      if (data?.match) onView(data.match.view);
      setFetched({ turn });
    } catch (error) {
      setFetched({ turn, error });
    }
    await pause;
    setIsBusy(false);
  });
  const isDue = !isBusy && fetched?.turn !== turn;
  useEffect(() => void (isDue && fetchView()), [isDue]);

  return { error: fetched?.error, retry: () => setFetched(undefined) };
}
