import { clip } from "../../common/clip.ts";
import { messageOf } from "../../common/errors.ts";
import type { ServiceState } from "../../db/generated/client.ts";
import type { Services } from "./services.ts";

/** Describes something beyond the database that a club relies on, such as mail. */
export interface OutsideService {
  /** Its state is stored under this. */
  name: string;
  label: string;
  purpose: string;
  isOn(services: Services): boolean;
  /** Says how to turn it on. */
  setUp: string;
  /** Says what to do about an error. It is null for one that does not mean that the service fails. */
  adviceFor(error: unknown): string | null;
}

/** The note is an aside, so a failure to store it must not make anything be sent again. */
async function store(
  { db, log }: Services,
  state: Pick<ServiceState, "name" | "isFailing"> & Partial<ServiceState>,
): Promise<void> {
  await db.client.serviceState
    .upsert({ where: { name: state.name }, create: state, update: state })
    .catch((error: unknown) => log.warn({ reason: messageOf(error) }, "a service's state was not stored"));
}

export function noteSuccess(services: Services, name: string): Promise<void> {
  return store(services, { name, isFailing: false, lastSuccessAt: services.clock() });
}

export async function noteFailure(services: Services, service: OutsideService, error: unknown): Promise<void> {
  const advice = service.adviceFor(error);
  // An address must not outlast its account here.
  const lastFailure = clip(messageOf(error).replaceAll(/\S+@\S+|\0/g, "…"), 500);
  if (advice !== null)
    await store(services, {
      name: service.name,
      isFailing: true,
      lastFailureAt: services.clock(),
      lastFailure,
      advice,
    });
}

/** Uses a service, and notes for the status page how that went. Call it outside a transaction. */
export async function noteOutcome<Result>(
  services: Services,
  service: OutsideService,
  use: () => Promise<Result>,
): Promise<Result> {
  try {
    const result = await use();
    await noteSuccess(services, service.name);
    return result;
  } catch (error) {
    await noteFailure(services, service, error);
    throw error;
  }
}
