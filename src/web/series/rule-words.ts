import type { MonthlyOn, SeriesStandingFragment } from "../generated/operations.ts";
import { toZonedInputs } from "../ui/zoned-time.ts";

const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const SHORTEST_MONTH = 28;

interface Day {
  weekday: string;
  dayOfMonth: number;
  daysLeftInMonth: number;
}

/** Reads a day such as 2030-03-21. */
function dayOf(date: string): Day {
  const day = new Date(`${date}T00:00Z`);
  const daysInMonth = new Date(Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + 1, 0)).getUTCDate();
  return {
    weekday: day.toLocaleDateString("en", { weekday: "long", timeZone: "UTC" }),
    dayOfMonth: day.getUTCDate(),
    daysLeftInMonth: daysInMonth - day.getUTCDate(),
  };
}

function monthlyWords({ weekday, dayOfMonth }: Day): Record<MonthlyOn, string> {
  return {
    DAY_OF_MONTH: `on day ${dayOfMonth}${dayOfMonth > SHORTEST_MONTH ? ", in months that have one" : ""}`,
    NTH_WEEKDAY: `on the ${ORDINALS[Math.ceil(dayOfMonth / 7) - 1]} ${weekday}`,
    LAST_WEEKDAY: `on the last ${weekday}`,
    LAST_DAY: "on the last day",
  };
}

/** Lists the monthly rules that a series beginning on this day can follow. A fifth weekday is offered as the last. */
export function monthlyChoices(date: string): [MonthlyOn, string][] {
  const day = dayOf(date);
  const fits: Record<MonthlyOn, boolean> = {
    DAY_OF_MONTH: true,
    NTH_WEEKDAY: day.dayOfMonth <= SHORTEST_MONTH,
    LAST_WEEKDAY: day.daysLeftInMonth < 7,
    LAST_DAY: day.daysLeftInMonth === 0,
  };
  return (Object.entries(monthlyWords(day)) as [MonthlyOn, string][]).filter(([rule]) => fits[rule]);
}

/** Puts a series' rule into words. The weekday and the time come from `start`, which must follow the rule. */
export function describeRule(
  { repeat, timeZone }: Pick<SeriesStandingFragment, "repeat" | "timeZone">,
  start: string | undefined,
): string {
  if (!repeat) return "Its dates follow no rule";
  const { unit, every, monthlyOn } = repeat;
  const step = `Every ${every === 1 ? unit.toLowerCase() : `${every} ${unit.toLowerCase()}s`}`;
  if (!start) return step;
  const day = dayOf(toZonedInputs(start, timeZone)[0]);
  const on = { DAY: "", WEEK: ` on ${day.weekday}`, MONTH: ` ${monthlyWords(day)[monthlyOn]}` }[unit];
  return `${step}${on}, at ${new Date(start).toLocaleTimeString(undefined, { timeStyle: "short", timeZone })}`;
}
