"""Prints one of the ledger's topics as JSON Lines, from its beginning and then as it grows."""

import argparse
import json
import uuid
from collections.abc import Iterator
from typing import Any

from confluent_kafka import Consumer, KafkaError, KafkaException
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext
from stack import BOOTSTRAP_SERVERS, REGISTRY


def records(topic: str) -> Iterator[tuple[str, Any] | None]:
    """Gives each key and value of a topic, from its beginning, and None whenever it has caught up."""
    deserialize = AvroDeserializer(REGISTRY)
    context = SerializationContext(topic, MessageField.VALUE)
    # librdkafka reads only committed records by default. Java's consumer does not.
    consumer = Consumer(
        {
            "bootstrap.servers": BOOTSTRAP_SERVERS,
            "group.id": f"follow-{uuid.uuid4()}",
            "auto.offset.reset": "earliest",
            "enable.auto.commit": False,
            "enable.partition.eof": True,
        }
    )
    consumer.subscribe([topic])
    at_end: set[int] = set()
    try:
        while True:
            message = consumer.poll(1)
            if message is None:
                continue
            if message.error() is None:
                # A null value is a tombstone: the actor has been cleared from ledger.attributes.
                value = deserialize(message.value(), context)
                key = (message.key() or b"").decode(errors="replace")
                yield key, value
            elif message.error().code() == KafkaError._PARTITION_EOF:
                at_end.add(message.partition())
                if len(at_end) == len(consumer.assignment()):
                    yield None
            else:
                raise KafkaException(message.error())
    finally:
        consumer.close()


def follow(topic: str, stop_at_end: bool) -> None:
    for record in records(topic):
        if record is not None:
            key, value = record
            print(json.dumps({"key": key, "value": value}, default=bytes.hex), flush=True)
        elif stop_at_end:
            return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topic", nargs="?", default="ledger.attributes")
    parser.add_argument("--exit", action="store_true", help="stop at the end of the topic")
    arguments = parser.parse_args()
    try:
        follow(arguments.topic, arguments.exit)
    except KeyboardInterrupt:
        pass
