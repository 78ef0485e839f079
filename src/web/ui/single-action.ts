/** The second click of a double click comes up to half a second after the first, and a finger lands a little apart. */
const SAME_GESTURE = { milliseconds: 600, pixels: 24 };

let last: { time: number; x: number; y: number } | null = null;

/** A tap outside an open menu only closes it. */
let isClosingMenu = false;

function onPointerDown({ target }: PointerEvent): void {
  const menu = document.querySelector(":popover-open");
  isClosingMenu = menu !== null && target instanceof Element && !target.closest("[popover], [popovertarget]");
}

function isNearLast({ clientX, clientY }: MouseEvent): boolean {
  return last !== null && Math.hypot(clientX - last.x, clientY - last.y) <= SAME_GESTURE.pixels;
}

function isSecondOfPair(event: MouseEvent): boolean {
  return isNearLast(event) && event.timeStamp - (last?.time ?? 0) < SAME_GESTURE.milliseconds;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event: MouseEvent): void {
  if (!event.isTrusted) return;
  if (isClosingMenu || isSecondOfPair(event)) return swallow(event);
  const control = event.target instanceof Element ? event.target.closest("button, a") : null;
  last =
    control && !control.closest("[data-repeats]")
      ? { time: event.timeStamp, x: event.clientX, y: event.clientY }
      : null;
}

function onKeyDown(event: KeyboardEvent): void {
  isClosingMenu = false;
  if (event.key !== "Enter" && event.key !== " ") last = null;
  else if (event.key === "Enter" && event.repeat && !(event.target instanceof HTMLTextAreaElement)) swallow(event);
}

/**
 * Makes a double click, a double tap or a held Enter one action, whatever has taken the button's place by the second
 * stroke. Controls inside an element with `data-repeats` are meant to be pressed quickly, and are left alone.
 */
export function allowOneActionPerGesture(): void {
  const first = { capture: true };
  addEventListener("pointerdown", onPointerDown, first);
  addEventListener("click", onClick, first);
  // A list opens, and a field takes the focus, before the click.
  addEventListener("mousedown", (event) => void (isSecondOfPair(event) && swallow(event)), first);
  addEventListener("keydown", onKeyDown, first);
  addEventListener("input", () => void (last = null), first);
}
