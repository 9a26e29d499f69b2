"""Shows the ten players with the most kills, from ledger.players, and again whenever that changes."""

import contextlib
import heapq
import sys
from typing import Any

from follow import records

PLACES = 10


def table(totals: dict[str, Any]) -> str:
    best = heapq.nlargest(PLACES, totals.values(), key=lambda player: (player["kills"], player["damage"]))
    rows = [f"{'player':<20} {'matches':>8} {'kills':>6} {'deaths':>7} {'damage':>10}"]
    for player in best:
        # Players choose their names, and a terminal obeys the control characters in one.
        name = "".join(filter(str.isprintable, player["name"] or player["player"]))
        rows.append(
            f"{name:<20.20} {player['matches']:>8} {player['kills']:>6} {player['deaths']:>7} {player['damage']:>10.0f}"
        )
    return "\n".join(rows)


def show(once: bool) -> None:
    # A record has all of a player's totals, so the newest replaces the others. Nothing is added up here.
    totals: dict[str, Any] = {}
    shown = ""
    for record in records("ledger.players"):
        if record is not None:
            player, sums = record
            totals[player] = sums
        elif (latest := table(totals)) != shown:
            print(shown := latest, end="\n\n", flush=True)
            if once:
                return


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        show(once="--exit" in sys.argv)
