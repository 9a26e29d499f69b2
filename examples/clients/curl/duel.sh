#!/bin/sh
# Publishes the rules, plays a short match over HTTP and prints its last state.
# usage: duel.sh [MATCH]    an id of letters, digits and dashes
# It reads LEDGER_URL, LEDGER_TOKEN and LEDGER_CA as the ledger command does.
set -eu

url=${LEDGER_URL:-http://127.0.0.1:8080}
match=${1:-curl-duel}
nonce=$(od -An -N8 -tx1 /dev/urandom | tr -d ' \n')

# The token goes to curl in a file, since other users can see a command's arguments.
headers=$(mktemp)
trap 'rm -f "$headers"' EXIT
[ -z "${LEDGER_TOKEN:-}" ] || echo "Authorization: Bearer $LEDGER_TOKEN" >"$headers"
curl() { command curl -H "@$headers" ${LEDGER_CA:+--cacert "$LEDGER_CA"} "$@"; }

# Asks once a second until the answer has the text, and prints that answer.
await() {
    tries=0
    until curl -sS "$1" | grep "$2"; do
        tries=$((tries + 1))
        [ "$tries" -lt 60 ] || { echo "After a minute, $1 does not say $2." >&2; exit 1; }
        sleep 1
    done
}

curl --fail-with-body -sS "$url/v1/rules" -H 'Content-Type: application/yaml' --data-binary "@$(dirname "$0")/../duel.yaml"
echo

accepted=$(curl --fail-with-body -sS "$url/v1/commands" -H 'Content-Type: application/x-ndjson' --data-binary @- <<COMMANDS
{"match":"$match","nonce":"$nonce","seq":1,"t":0,"type":"start","rules":"duel"}
{"match":"$match","nonce":"$nonce","seq":2,"t":0,"type":"spawn","actor":"orc"}
{"match":"$match","nonce":"$nonce","seq":3,"t":1.25,"type":"apply","effect":"Bleed","target":"orc"}
{"match":"$match","nonce":"$nonce","seq":4,"t":6,"type":"end"}
COMMANDS
) || { echo "$accepted" >&2; exit 1; }
echo "$accepted"

# The 202 said that Kafka has the commands. The receipt says whether the match took them.
receipt=$(echo "$accepted" | sed 's/.*"receipt":"\([^"]*\)".*/\1/')
outcome=$(await "$url/v1/receipts/$receipt?match=$match" '"decided":true')
case $outcome in
    *'"rejected":0'*) ;;
    *) echo "Commands were rejected: $outcome. If $match is taken, name another match." >&2; exit 1 ;;
esac

await "$url/v1/matches/$match" '"status":"ended"' >/dev/null
curl --fail-with-body -sS "$url/v1/matches/$match/state"
echo
