// Other sites load this file alone, so it imports nothing and sends only a plain GET.

interface Listing {
  displayName: string;
  startsAt: string;
  timeZone: string;
  seatsLeft: number;
  url: string;
}

const CLUB = new URL(import.meta.url).origin;
const QUERY = `query ($first: Int, $filter: ListingFilter) {
  schedule(first: $first, filter: $filter) { nodes { displayName startsAt timeZone seatsLeft url } }
}`;

function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]>,
  ...children: (Node | string)[]
): HTMLElement {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function itemOf({ displayName, startsAt, timeZone, seatsLeft, url }: Listing): HTMLElement {
  const when = new Date(startsAt).toLocaleString(undefined, {
    timeZone,
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const seats = seatsLeft === 0 ? "full" : `${seatsLeft} ${seatsLeft === 1 ? "seat" : "seats"} left`;
  return element(
    "li",
    {},
    element("a", { href: url }, displayName),
    " · ",
    element("time", { dateTime: startsAt }, when),
    ` · ${seats}`,
  );
}

/** Shows the next nights in the page's own style. What it holds until then stays if they cannot be read. */
class ScheduleElement extends HTMLElement {
  async connectedCallback(): Promise<void> {
    const filter = { gameId: this.getAttribute("game"), seriesId: this.getAttribute("series") };
    const variables = JSON.stringify({ first: Number(this.getAttribute("count") ?? 5), filter });
    const response = await fetch(`${CLUB}/graphql?${new URLSearchParams({ query: QUERY, variables })}`);
    const { data, errors } = (await response.json()) as {
      data?: { schedule: { nodes: Listing[] } } | null;
      errors?: { message: string }[];
    };
    if (!data) throw new Error(errors?.[0]?.message);
    const { nodes } = data.schedule;
    this.replaceChildren(
      nodes.length > 0 ? element("ul", {}, ...nodes.map(itemOf)) : element("p", {}, "Nothing is planned yet."),
    );
  }
}

if (!customElements.get("guildhall-schedule")) customElements.define("guildhall-schedule", ScheduleElement);
