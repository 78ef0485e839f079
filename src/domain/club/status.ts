import { keyBy, pick } from "es-toolkit";
import type { ServiceState } from "../../db/generated/client.ts";
import type { OutsideService } from "../core/outside-services.ts";
import type { Services } from "../core/services.ts";

export type Health = "OFF" | "UNTRIED" | "WORKING" | "FAILING";

export interface ServiceStatus
  extends
    Pick<OutsideService, "name" | "label" | "purpose">,
    Pick<ServiceState, "lastSuccessAt" | "lastFailureAt" | "lastFailure" | "advice"> {
  health: Health;
}

const URGENCY: Health[] = ["FAILING", "WORKING", "UNTRIED", "OFF"];

function healthOf(state: ServiceState | undefined): Health {
  if (!state) return "UNTRIED";
  return state.isFailing ? "FAILING" : "WORKING";
}

export async function serviceStatuses(services: Services): Promise<ServiceStatus[]> {
  const states = keyBy(await services.db.client.serviceState.findMany(), ({ name }) => name);
  return services.features
    .flatMap(({ outsideServices = [] }) => outsideServices)
    .map((service) => {
      const isOn = service.isOn(services);
      const state = isOn ? states[service.name] : undefined;
      const { lastSuccessAt = null, lastFailureAt = null, lastFailure = null, advice = null, isFailing } = state ?? {};
      return {
        ...pick(service, ["name", "label", "purpose"]),
        health: isOn ? healthOf(state) : "OFF",
        lastSuccessAt,
        lastFailureAt,
        lastFailure,
        advice: isOn ? (isFailing ? advice : null) : service.setUp,
      };
    })
    .sort((a, b) => URGENCY.indexOf(a.health) - URGENCY.indexOf(b.health));
}
