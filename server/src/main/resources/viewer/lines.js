// One attribute's Base and Current, as step lines.

import { seriesColour } from "./colours.js";
import { short } from "./format.js";
import { colour } from "./theme.js";
import { tags, useLayoutEffect, useRef } from "./ui.js";

const { div, span } = tags;
const uPlot = window.uPlot;
const AXIS_PIXELS = 52;
const OVERHANG_PIXELS = 4;
const stepped = uPlot.paths.stepped({ align: 1 });

export function Lines({ attribute, actors, slotOf, axis, lines, whatIf, tall }) {
  const host = useRef();
  useLayoutEffect(() => {
    const trace = (line, values, width, dash) => ({
      data: held(line.t, values, axis.known),
      series: {
        stroke: seriesColour(slotOf(line.actor)),
        width,
        dash: dash.map((length) => length * devicePixelRatio),
        paths: stepped,
        points: { show: false },
        facets: [{ scale: "x" }, { scale: "y" }],
      },
    });
    const drawn = (line) => line.t.length > 0;
    const traces = [
      ...lines
        .filter(drawn)
        .flatMap((line) => [
          trace(line, line.base, 1, [5, 4]),
          trace(line, line.current, actors.length > 4 ? 1.25 : 2, []),
        ]),
      ...whatIf.filter(drawn).map((line) => trace(line, line.current, 3, [2, 3])),
    ];
    const options = {
      ...frame(axis, range(traces)),
      height: tall ? 170 : 105,
      series: [{}, ...traces.map((one) => one.series)],
    };
    const chart = traces.length > 0 ? new uPlot(options, [null, ...traces.map((one) => one.data)], host.current) : null;
    return () => chart?.destroy();
  });
  return div(
    { class: "row lines" },
    div({ class: "label" }, span({ title: attribute }, attribute)),
    div(
      { class: "plot", role: "img", "aria-label": `${attribute} over time`, "data-what-if": whatIf.length > 0 },
      div({ ref: host, style: { marginLeft: `${-AXIS_PIXELS}px`, marginRight: `${-OVERHANG_PIXELS}px` } }),
    ),
  );
}

/** A line holds its last value to the end, or until its actor leaves: the chart would stop at the last change. */
function held(times, values, end) {
  const points = times.flatMap((t, index) =>
    values[index] === null && index > 0
      ? [
          [t, values[index - 1]],
          [t, null],
        ]
      : [[t, values[index]]],
  );
  points.push([Math.max(end, times.at(-1)), values.at(-1)]);
  return [points.map(([t]) => t), points.map(([, value]) => value)];
}

function frame(axis, yRange) {
  const grid = { stroke: colour("line"), width: 1 };
  return {
    mode: 2,
    width: axis.width + AXIS_PIXELS + OVERHANG_PIXELS,
    padding: [8, OVERHANG_PIXELS, 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [axis.from, axis.to] }, y: { range: yRange } },
    axes: [
      { size: 0, grid, ticks: { show: false }, splits: () => axis.ticks, values: () => [] },
      {
        size: AXIS_PIXELS,
        grid,
        space: 28,
        ticks: { show: false },
        stroke: colour("muted"),
        font: "11px system-ui, sans-serif",
        values: (_, splits) => splits.map(short),
      },
    ],
  };
}

function range(traces) {
  let least = 0;
  let most = 0;
  for (const value of traces.flatMap((one) => one.data[1])) {
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  const margin = (most - least || 1) * 0.04;
  return [least - margin, most + margin];
}
