#!/bin/sh
# Publishes the rules, plays a short match over HTTP and prints its last state.
set -eu

url=${LEDGER_URL:-http://127.0.0.1:8080}

curl --fail-with-body -sS "$url/v1/rules" -H 'Content-Type: application/yaml' --data-binary "@$(dirname "$0")/../duel.yaml"
echo

curl --fail-with-body -sS "$url/v1/commands" -H 'Content-Type: application/x-ndjson' --data-binary @- <<'COMMANDS'
{"match":"curl-duel","seq":1,"t":0,"type":"start","rules":"duel"}
{"match":"curl-duel","seq":2,"t":0,"type":"spawn","actor":"orc"}
{"match":"curl-duel","seq":3,"t":1.25,"type":"apply","effect":"Bleed","target":"orc"}
{"match":"curl-duel","seq":4,"t":6,"type":"end"}
COMMANDS
echo

# The 202 said that Kafka has the commands. They can be read back a moment later.
tries=0
until curl -sS "$url/v1/matches/curl-duel" | grep -q '"status":"ended"'; do
    tries=$((tries + 1))
    [ "$tries" -lt 60 ] || { echo "The match has not ended after a minute. See $url/v1/rejects." >&2; exit 1; }
    sleep 1
done
curl --fail-with-body -sS "$url/v1/matches/curl-duel/state"
echo
