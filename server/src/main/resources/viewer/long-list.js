// A list that may be too long to draw at once. It says where it is cut, and gives the rest when asked.

import { number } from "./format.js";
import { useKept } from "./place.js";
import { h, link, tags } from "./ui.js";

const { p } = tags;

/**
 * `draw` is given the first rows, `step` more at a time. Where the server cut the list, `total` is its whole length, and
 * `beyond` leads to the rest.
 */
export const longList = (props) => h(LongList, props);

function LongList({ rows, draw, noun, step, total = rows.length, beyond }) {
  const [most, setMost] = useKept(noun, step);
  const first = rows.slice(0, most);
  const left = rows.length - first.length;
  const notice = () =>
    total > first.length &&
    cut(
      `The first ${number(first.length)} of ${number(total)} ${noun}.`,
      left > step && link(`Show ${step} more`, () => setMost(most + step)),
      left > 0
        ? link(`Show ${total > rows.length ? "the first" : "all"} ${number(rows.length)}`, () => setMost(rows.length))
        : beyond,
    );
  // Above too, for a reader who never scrolls to the end.
  return [notice(), draw(first), notice()];
}

/** Says that something is left out, with the ways to it. */
export function cut(text, ...ways) {
  return p({ class: "notice cut" }, text, ways);
}
