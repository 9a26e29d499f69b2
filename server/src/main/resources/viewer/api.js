// The HTTP API, and hooks that keep a panel in step with it.

import { useEffect, useRef, useState } from "./ui.js";

const TOKEN = "effect-ledger-token";
const LIVE_REFRESH_MILLIS = 500;
const RECONNECT_MILLIS = 2000;

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;
export const keepToken = (token) => sessionStorage.setItem(TOKEN, token);

/** Absent values are left out, and a list repeats its name. */
export function query(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => value !== "")).toString();
}

/** The id goes in the query, since no path can hold the ids "." and "..". */
export function about(match, question, parameters = {}) {
  return `v1/matches/-/${question}?${query({ match, ...parameters })}`;
}

export async function request(path, signal) {
  const headers = hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` } : {};
  const response = await fetch(path, { headers, signal }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) {
    return response;
  }
  const problem = await response.json().catch(() => ({}));
  const message = problem.detail ?? `The server answered ${response.status}.`;
  if (response.status === 401 || response.status === 403) {
    window.dispatchEvent(new CustomEvent("token-needed", { detail: hasToken() ? message : null }));
  }
  throw new Error(message);
}

/**
 * The answer at a path (none, for null), asked again whenever `version` changes. One request is under way at a time and
 * the next is for the newest path, so a scrub never builds a queue. The last answer stays until the next arrives.
 */
export function useAnswer(path, version = 0) {
  const [answer, setAnswer] = useState({});
  const [attempt, setAttempt] = useState(0);
  const line = useRef({ busy: false }).current;
  const wanted = path && `${version} ${attempt} ${path}`;
  useEffect(() => {
    line.next = path && { path, wanted };
    if (path === null) {
      setAnswer({});
    } else if (!line.busy) {
      askInTurn(line, setAnswer);
    }
  }, [wanted]);
  const current = path === null ? {} : answer;
  return { ...current, loading: path !== null && answer.wanted !== wanted, retry: () => setAttempt(attempt + 1) };
}

async function askInTurn(line, setAnswer) {
  line.busy = true;
  while (line.next) {
    const { path, wanted } = line.next;
    line.next = null;
    try {
      setAnswer({ wanted, path, data: await (await request(path)).json() });
    } catch (error) {
      setAnswer({ wanted, path, error });
    }
  }
  line.busy = false;
}

/** Calls back when an open match has new events after `seq`, at most twice a second. */
export function useLive(match, seq, open, onNews) {
  const latest = useRef();
  latest.current = { seq, onNews };
  useEffect(() => {
    if (!open) {
      return undefined;
    }
    const stop = new AbortController();
    let news = false;
    const timer = setInterval(() => {
      if (news) {
        news = false;
        latest.current.onNews();
      }
    }, LIVE_REFRESH_MILLIS);
    const path = () => about(match, "live", { after: latest.current.seq });
    listen(path, stop.signal, () => {
      news = true;
    });
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [match, open]);
}

// EventSource cannot send a token, and only the arrival of an event matters here.
async function listen(path, signal, onEvent) {
  while (!signal.aborted) {
    try {
      const reader = (await request(path(), signal)).body.pipeThrough(new TextDecoderStream()).getReader();
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        if (chunk.value.includes("data:")) {
          onEvent();
        }
      }
    } catch {
      // The page asks again, and so shows why, or that all is well.
      onEvent();
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MILLIS));
  }
}
