import type { ReactElement, ReactNode } from "react";
import { failureOf } from "../client/failure.ts";

export interface Result<Data> {
  data?: Data | undefined;
  error?: unknown;
  refetch(): Promise<unknown>;
}

export function Loading(): ReactElement {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

/** Shows a query's loading and error states. Loaded data stays on the screen while it is refetched. */
export function Loaded<Data>({
  result,
  children,
}: {
  result: Result<Data>;
  children: (data: Data) => ReactNode;
}): ReactElement {
  const { data, error } = result;
  return (
    <>
      {error !== undefined && (
        <p className="notice error" role="alert">
          {failureOf(error).message}
          <button className="button" onClick={() => void result.refetch().catch(() => undefined)}>
            Try again
          </button>
        </p>
      )}
      {data !== undefined ? children(data) : error === undefined && <Loading />}
    </>
  );
}
