// The HTTP API, and hooks that keep a panel in step with it.

import { dropToken, token } from "./token.js";
import { useEffect, useMemo, useState } from "./ui.js";

const FIRST_RETRY_MILLIS = 1000;
const LAST_RETRY_MILLIS = 15_000;
const LATE_MILLIS = 5000;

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
  const sent = token();
  const headers = sent === null ? {} : { Authorization: `Bearer ${sent}` };
  const response = await fetch(path, { headers, signal }).catch(() => {
    throw passing("The server cannot be reached.");
  });
  if (response.ok) {
    return response;
  }
  const problem = await response.json().catch(() => ({}));
  const message = problem.detail ?? `The server answered ${response.status}.`;
  if (response.status === 401 || response.status === 403) {
    // Another tab may have handed one over meanwhile.
    if (token() !== null && token() !== sent) {
      return request(path, signal);
    }
    if (response.status === 401) {
      dropToken();
    }
    window.dispatchEvent(new CustomEvent("token-needed", { detail: sent && message }));
  }
  throw response.status >= 500 || response.status === 429
    ? passing(message)
    : Object.assign(new Error(message), { gone: response.status === 410 });
}

/** A failure that may be over by the next attempt. */
const passing = (message) => Object.assign(new Error(message), { passing: true });

/**
 * The answer at a path (none, for null), asked again whenever `version` changes, and after a failure that may pass.
 *
 * An answer stays until the next arrives only while the `topic` is the same; it is `outdated` if the path is not. Within a
 * topic one request is under way at a time and the next is for the newest path, so a scrub never builds a queue.
 */
export function useAnswer(path, version = 0, topic = path) {
  const [latest, setLatest] = useState({});
  const [attempt, setAttempt] = useState(0);
  const line = useMemo(() => ({ stop: new AbortController(), failures: 0 }), [topic, path === null]);
  useEffect(() => () => line.stop.abort(), [line]);
  const wanted = path && `${version} ${attempt} ${path}`;
  useEffect(() => {
    line.next = path && { path, wanted };
    if (!line.busy) {
      askInTurn(line, setLatest);
    }
  }, [line, wanted]);

  const answer = latest.line === line ? latest : {};
  const loading = path !== null && answer.wanted !== wanted;
  const retry = () => setAttempt((old) => old + 1);
  const wait = Math.min(FIRST_RETRY_MILLIS * 2 ** (line.failures - 1), LAST_RETRY_MILLIS);
  useLater(!loading && answer.error?.passing && wait, retry, wanted);
  return { ...answer, loading, outdated: answer.path !== path, retry };
}

async function askInTurn(line, setLatest) {
  line.busy = true;
  while (line.next && !line.stop.signal.aborted) {
    const asked = line.next;
    line.next = null;
    const result = await resultOf(asked.path, line.stop.signal);
    line.failures = result.error ? line.failures + 1 : 0;
    line.lastData = result.data ?? line.lastData;
    if (!line.stop.signal.aborted) {
      setLatest({ line, lastData: line.lastData, ...asked, ...result });
    }
  }
  line.busy = false;
}

async function resultOf(path, signal) {
  try {
    const response = await request(path, signal);
    return { data: await response.json().catch(() => Promise.reject(passing("The server's answer was cut short."))) };
  } catch (error) {
    return { error };
  }
}

/**
 * An answer that is asked for again and again, while the page is in sight and `changes` says that it may. It is `late` when
 * the server is slow to give it.
 *
 * This holds no connection, as a stream would: a browser has only six to a server, for all of its tabs.
 */
export function useFollowed(path, millis, changes = () => true) {
  const answer = useAnswer(path);
  const inSight = useInSight();
  const [lateFor, setLateFor] = useState(null);
  const following = inSight && answer.lastData !== undefined && changes(answer.lastData);
  useLater(following && !answer.loading && !answer.error?.passing && millis, answer.retry, answer.wanted);
  useLater(following && answer.loading && LATE_MILLIS, () => setLateFor(answer.wanted), answer.wanted);
  return { ...answer, late: answer.loading && lateFor === answer.wanted };
}

function useInSight() {
  const [inSight, setInSight] = useState(!document.hidden);
  useEffect(() => {
    const follow = () => setInSight(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return inSight;
}

/** Acts after so long, if there is a time, and begins the wait again when `key` changes. */
function useLater(millis, action, key) {
  useEffect(() => {
    const timer = millis && setTimeout(action, millis);
    return () => clearTimeout(timer);
  }, [millis, key]);
}
