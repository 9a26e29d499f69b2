// Where the keyboard's focus goes.

import { useEffect, useLayoutEffect, useRef } from "./ui.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1 };

const stopsOf = (scroller) => [...scroller.querySelectorAll("a, button:not(.mark)")];

/** Tab stops once in each scrolling panel, at something that is in sight, so it scrolls nothing away. ↑ and ↓ move within. */
export function useOneStopPanels() {
  useEffect(() => {
    const onKey = (event) => {
      if (event.key === "Tab") {
        document.querySelectorAll(".scroller").forEach(leaveOneStop);
      } else if (event.key in STEPS && event.target.matches(".scroller :is(a, button)")) {
        const stops = stopsOf(event.target.closest(".scroller"));
        const next = stops[stops.indexOf(event.target) + STEPS[event.key]];
        // Past either end, the key scrolls as usual.
        if (next) {
          event.preventDefault();
          next.focus({ preventScroll: true });
          next.scrollIntoView({ block: "nearest" });
        }
      }
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}

function leaveOneStop(scroller) {
  const frame = scroller.getBoundingClientRect();
  const clearTop = frame.top + Number.parseFloat(getComputedStyle(scroller).scrollPaddingTop);
  const stops = stopsOf(scroller);
  const inSight = stops.filter((stop) => {
    const { top, bottom } = stop.getBoundingClientRect();
    return top >= clearTop && bottom <= frame.bottom;
  });
  const entry = scroller.contains(document.activeElement)
    ? document.activeElement
    : (inSight.find((stop) => stop.closest("[aria-current=true]")) ?? inSight[0] ?? scroller);
  for (const stop of [scroller, ...stops]) {
    stop.tabIndex = stop === entry ? 0 : -1;
  }
}

/** Gives a ref for a panel about `subject`. Opened from the keyboard, it takes the focus; closed, it hands the focus back. */
export function useFocusOnOpening(subject) {
  const panel = useRef();
  const opener = useRef();
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const dropped = focused === document.body && opener.current;
    if (!panel.current) {
      dropped && opener.current.focus();
      opener.current = null;
    } else if (dropped || focused.matches("button:focus-visible")) {
      opener.current = dropped || panel.current.contains(focused) ? opener.current : focused;
      panel.current.focus();
    }
  }, [subject]);
  return panel;
}
