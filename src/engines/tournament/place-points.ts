import { mean, range, sum } from "es-toolkit";

/** Sums of thirds differ in their last bits, by the order in which they were added. */
export function tidy(value: number): number {
  return Math.round(value * 1e9) / 1e9;
}

/** Gives each of these places its points. Those who tie split the points of the places that they fill. */
export function splitPoints(places: number[], placePoints: number[]): number[] {
  return places.map((place) => {
    const first = Math.max(place - 1, places.filter((other) => other < place).length);
    const tied = places.filter((other) => other === place).length;
    return sum(placePoints.slice(first, first + tied)) / tied;
  });
}

/** Spreads the points over fewer seats, from the first place to the last, so that a seat is worth as much on average. */
export function pointsAtTableOf(size: number, placePoints: number[]): number[] {
  if (size === 1 || size === placePoints.length) return placePoints;
  const lowest = Math.min(...placePoints);
  const extras = placePoints.map((points) => points - lowest);
  const spread = range(size).map((seat) => {
    const at = (seat * (extras.length - 1)) / (size - 1);
    const [above = 0, below = 0] = [extras[Math.floor(at)], extras[Math.ceil(at)]];
    return above + (below - above) * (at % 1);
  });
  const scale = sum(spread) === 0 ? 0 : mean(extras) / mean(spread);
  return spread.map((extra) => lowest + extra * scale);
}

/** Turns marks into places such as 1, 2, 2, 4, where a lower mark is better. */
export function placesOf(marks: number[]): number[] {
  return marks.map((mark) => 1 + marks.filter((other) => other < mark).length);
}
