// One fight: it asks the questions that several panels share, and lays the panels out.

import { useUnhurried } from "./address.js";
import { about, useAnswer, useFollowed } from "./api.js";
import { Checks } from "./checks.js";
import { useColours } from "./colours.js";
import { Controls } from "./controls.js";
import { Deaths } from "./deaths.js";
import { Events } from "./events.js";
import { Findings } from "./findings.js";
import { useOneStopPanels } from "./focus.js";
import { heading } from "./heading.js";
import { Inspector } from "./inspector.js";
import { namingActors } from "./names.js";
import { toEvent } from "./navigation.js";
import { Report } from "./report.js";
import { deleted, isLive, warnings } from "./standing.js";
import { actorsAtCursor } from "./state.js";
import { Timeline } from "./timeline.js";
import { Fragment, h, pill, shown, tags, useEffect, useMemo, useRef, useState } from "./ui.js";

const { aside, button, div, main, section, span } = tags;
const LIVE_REFRESH_MILLIS = 1000;
const PIXELS = 900;
const EVENTS_AT_A_TIME = 150_000;
const SHORTEST_WINDOW = 0.001;
const TABS = new Map([
  ["Events", Events],
  ["Findings", Findings],
  ["Report", Report],
  ["Deaths", Deaths],
  ["Checks", Checks],
]);

export function Fight({ view, change, theme, masthead }) {
  const news = useFollowed(about(view.match, "status"), LIVE_REFRESH_MILLIS, isLive);
  // Most answers bring nothing new, and should draw nothing again.
  const status = useMemo(() => news.lastData, [JSON.stringify(news.lastData)]);
  if (status === undefined || news.error?.gone) {
    return h(
      Fragment,
      null,
      masthead(span({ class: "grow" })),
      main({ class: "page" }, news.error?.gone ? deleted(news.error) : shown(news, () => null)),
    );
  }
  return h(Panels, { view, change, theme, masthead, status, news });
}

function Panels({ view: newest, change, theme, masthead, status, news }) {
  const view = useUnhurried(newest);
  const ask = (question, parameters) => about(view.match, question, parameters);
  const seq = view.seq === null ? null : Math.max(1, Math.min(Math.floor(view.seq), status.seq));
  const moment = seq === null ? { at: view.t } : { seq };
  const state = useAnswer(ask("state", moment), status.seq, "state");
  const chosen = { from: view.from, to: view.to, actor: view.actor, attribute: view.attribute, pixels: PIXELS };
  // A long fight is drawn as the server indexes it, by asking again until the answer reaches its end.
  const [indexed, setIndexed] = useState(0);
  const timeline = useAnswer(
    ask("timeline", { ...chosen, budget: EVENTS_AT_A_TIME }),
    `${status.seq} ${indexed}`,
    "timeline",
  );
  const cast = useSteadyOrder(timeline.lastData);
  useEffect(() => {
    if (cast?.lastSeq < status.seq) {
      setIndexed(cast.lastSeq);
    }
  }, [cast]);
  const changed = cast && {
    ...chosen,
    actor: cast.shownActors,
    attribute: cast.shownAttributes,
    rules: view.rules,
    without: view.without,
  };
  const whatIf = useAnswer(
    cast && view.without !== null ? ask("timeline", changed) : null,
    status.seq,
    `${view.without} ${view.rules}`,
  );
  const name = useMemo(() => namingActors(cast?.actors ?? []), [cast]);
  const slotOf = useColours(cast);
  useOneStopPanels();
  const [verifications, setVerifications] = useState(0);

  const end = Math.max(status.t, SHORTEST_WINDOW);
  const from = Math.min(view.from ?? 0, end - SHORTEST_WINDOW);
  const fight = {
    view,
    change,
    status,
    ask,
    moment,
    theme,
    end,
    from,
    to: Math.max(Math.min(view.to ?? end, end), from + SHORTEST_WINDOW),
    t: seq !== null && state.data?.seq === seq ? state.data.t : Math.min(view.t ?? status.t, status.t),
    seq: seq ?? state.data?.seq ?? status.seq,
    state,
    shownActors: cast?.shownActors ?? [],
    cast: cast?.actors ?? [],
    players: cast?.actors.filter((one) => (one.player != null || one.erased) && one.owner == null) ?? [],
    name: (actor) => (actor == null ? "nobody" : name(actor)),
    slotOf,
    whatIf,
    verifications,
    verify: () => {
      setVerifications((old) => old + 1);
      change({ pick: "verify" });
    },
    goToEvent: (event) => change(toEvent(event)),
  };
  const tabs = [...TABS.keys()].filter((name) => name !== "Checks" || status.authority === "game");
  const tab = tabs.includes(view.tab) ? view.tab : "Events";
  const tabButton = (name) =>
    button(
      { type: "button", "aria-pressed": name === tab, onClick: () => change({ tab: name }) },
      name,
      tabCount(name, fight),
    );
  const cursor = newest === view ? fight : { ...fight, t: Math.min(newest.t, status.t) };
  const [lists, side] = useMemo(
    () => [
      section({ class: "card lists" }, div({ class: "tabs" }, tabs.map(tabButton)), h(TABS.get(tab), { fight })),
      aside(
        { class: "side" },
        h(Inspector, { fight }),
        section({ class: "card actors", "aria-label": "State at the cursor" }, actorsAtCursor(fight)),
      ),
    ],
    [view, state.data, state.error, state.outdated, status, cast, whatIf.data, verifications],
  );

  return h(
    Fragment,
    null,
    masthead(...heading(fight, news.error || news.late)),
    warnings(status, news),
    main(
      { class: "fight" },
      section(
        { class: "card chart", "aria-label": "Timeline" },
        h(Controls, { fight: cursor, cast }),
        shown(timeline, () => h(Timeline, { fight: cursor, data: cast })),
      ),
      lists,
      side,
    ),
  );
}

/** The server puts the busiest actors first. Keeping their first order stops their lanes from swapping as a fight grows. */
function useSteadyOrder(timeline) {
  const seen = useRef([]);
  return useMemo(() => {
    if (timeline === undefined) {
      return undefined;
    }
    seen.current = [...new Set([...seen.current, ...timeline.shownActors])];
    return { ...timeline, shownActors: seen.current.filter((actor) => timeline.shownActors.includes(actor)) };
  }, [timeline]);
}

/** The players' deaths, as in the report; everyone's in a fight that has no players. */
function deathCount({ cast, players, status }) {
  const hasNoPlayers = cast.length > 0 && players.length === 0;
  return hasNoPlayers ? status.deaths : players.reduce((sum, player) => sum + player.deaths, 0);
}

function tabCount(name, fight) {
  const total = name === "Findings" ? fight.status.findings : name === "Deaths" ? deathCount(fight) : 0;
  return total > 0 && pill(total, name === "Findings" ? "warning" : "");
}
