"""Plays a duel into ledger.commands, and prints each command as `ledger run` would read it."""

import argparse
import json
import secrets
import sys

from confluent_kafka import KafkaError, Message, Producer
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext
from stack import BOOTSTRAP_SERVERS, REGISTRY

TOPIC = "ledger.commands"

DUEL: list[tuple[float, dict[str, object]]] = [
    (0, {"type": "start", "rules": "duel"}),
    (0, {"type": "spawn", "actor": "knight", "player": "p1", "meta": {"name": "Ærin"}}),
    (0, {"type": "spawn", "actor": "orc"}),
    (
        0.5,
        {
            "type": "apply",
            "effect": "Strike",
            "source": "orc",
            "target": "knight",
            "setByCaller": {"Data.Damage": 12.3},
        },
    ),
    (1.25, {"type": "apply", "effect": "Bleed", "source": "knight", "target": "orc"}),
    (3, {"type": "advance"}),
    (5, {"type": "apply", "effect": "Strike", "source": "knight", "target": "orc", "setByCaller": {"Data.Damage": 90}}),
    (6, {"type": "end"}),
]


def play(match: str, nonce: str) -> list[KafkaError]:
    """Sends the duel, and returns the errors of the commands that Kafka did not confirm."""
    schema = REGISTRY.get_latest_version(f"{TOPIC}-value").schema
    serialize = AvroSerializer(REGISTRY, schema)
    context = SerializationContext(TOPIC, MessageField.VALUE)
    producer = Producer({"bootstrap.servers": BOOTSTRAP_SERVERS})
    errors: list[KafkaError] = []

    def delivered(error: KafkaError | None, _message: Message) -> None:
        if error:
            errors.append(error)

    for seq, (seconds, fields) in enumerate(DUEL, start=1):
        command = {"match": match, "seq": seq, "nonce": nonce, **fields}
        if "player" in fields:
            # It lets the player be erased later. Never derive it from anything that stays, such as the nonce.
            command["salt"] = secrets.token_hex(16)
        value = serialize({**command, "tMicros": round(seconds * 1_000_000)}, context)
        producer.produce(TOPIC, key=match, value=value, on_delivery=delivered)
        print(json.dumps({**command, "t": seconds}))
    producer.flush()
    return errors


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", help="an id for the match")
    parser.add_argument("--nonce", default=secrets.token_hex(8), help="that of an earlier try, to send it again")
    args = parser.parse_args()
    if failed := play(args.match, args.nonce):
        sys.exit(f"{len(failed)} commands were not confirmed ({failed[0].str()}). Try again with --nonce {args.nonce}.")
