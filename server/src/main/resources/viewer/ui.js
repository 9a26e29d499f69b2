// The small parts that every panel is made of. Text only ever enters the page as a text node.

import { withoutOverrides } from "./names.js";

export const { h, render, Fragment } = window.preact;
export const { useEffect, useLayoutEffect, useMemo, useRef, useState } = window.preactHooks;

// No text, whoever wrote it, can turn round what follows it.
window.preact.options.vnode = (node) => {
  if (typeof node.props === "string") {
    node.props = withoutOverrides(node.props);
  }
};

/** `tags.div({class: "x"}, ...children)` makes a div. */
export const tags = new Proxy({}, { get: (_, name) => h.bind(null, name) });

const { button, div, option, p, select, span, table, tbody, td, th, thead, tr } = tags;

/** Shows an answer of `useAnswer`: its error, its first wait, or its data, dimmed while it answers an earlier question. */
export function shown(answer, show) {
  if (answer.error) {
    return failure(answer);
  }
  if (answer.data === undefined) {
    return p({ class: "notice", role: "status" }, "Loading…");
  }
  return div({ class: "answer", "aria-busy": answer.outdated }, show(answer.data));
}

/** Why a request failed, if it did. `lead` says what is missing for it. */
export function failure({ error, retry }, lead = "") {
  return (
    error &&
    p({ class: "notice error", role: "alert" }, lead, error.message, " ", !error.gone && link("Try again", retry))
  );
}

export function empty(text) {
  return p({ class: "notice" }, text);
}

export function link(text, onClick, title) {
  return button({ type: "button", class: "link", onClick, title }, text);
}

export function pill(text, tone = "", title = undefined) {
  return span({ class: `pill ${tone}`, title }, text);
}

/** Choices are `[value, text]`, or `[value]` where that is the text. */
export function dropdown(label, value, choices, onChoose) {
  return select(
    { "aria-label": label, value, onChange: (event) => onChoose(event.target.value) },
    choices.map(([each, text = each]) => option({ value: each }, text)),
  );
}

/** Columns are `[heading, row => cell, class]`. `rowProps` gives a row its attributes. */
export function grid(columns, rows, rowProps = () => null) {
  return table(
    null,
    thead(
      null,
      tr(
        null,
        columns.map(([heading, , kind]) => th({ class: kind, scope: "col" }, heading)),
      ),
    ),
    tbody(
      null,
      rows.map((row) =>
        tr(
          rowProps(row),
          columns.map(([, cell, kind]) => td({ class: kind }, cell(row))),
        ),
      ),
    ),
  );
}

/** A share from 0 to 1, as a bar behind its label. */
export function bar(share, label) {
  return span({ class: "bar", style: { "--share": `${Math.max(0, Math.min(1, share)) * 100}%` } }, label);
}
