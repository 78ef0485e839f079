import { clamp, touches, type Circle } from "./body.ts";
import type { Size } from "./physics.ts";

/**
 * Returns every touching pair once. A circle is listed in each grid cell that its bounding box covers, so cells can be
 * sized for the typical circle and a few huge ones do not slow down the rest.
 */
export function findContacts<T extends Circle>(circles: T[], { width, height }: Size): [T, T][] {
  const contacts: [T, T][] = [];
  if (circles.length < 2) return contacts;

  const meanRadius = circles.reduce((sum, { radius }) => sum + radius, 0) / circles.length;
  const cellSize = Math.max(2 * meanRadius, Math.sqrt((width * height) / circles.length));
  const columns = Math.floor(width / cellSize) + 1;
  const rows = Math.floor(height / cellSize) + 1;
  const cellAt = (position: number, cells: number): number => clamp(Math.floor(position / cellSize), 0, cells - 1);

  interface Entry {
    visitor: { circle: T; lastTriedWith: number };
    next: Entry | undefined;
  }
  const cells = new Array<Entry | undefined>(columns * rows);
  circles.forEach((circle, index) => {
    const { x, y, radius } = circle;
    const visitor = { circle, lastTriedWith: index };
    const firstColumn = cellAt(x - radius, columns);
    const lastColumn = cellAt(x + radius, columns);
    const lastRow = cellAt(y + radius, rows);
    for (let row = cellAt(y - radius, rows); row <= lastRow; row++) {
      for (let cell = row * columns + firstColumn; cell <= row * columns + lastColumn; cell++) {
        for (let entry = cells[cell]; entry; entry = entry.next) {
          const earlier = entry.visitor;
          if (earlier.lastTriedWith === index) continue;
          earlier.lastTriedWith = index;
          if (touches(earlier.circle, circle)) contacts.push([earlier.circle, circle]);
        }
        cells[cell] = { visitor, next: cells[cell] };
      }
    }
  });
  return contacts;
}
