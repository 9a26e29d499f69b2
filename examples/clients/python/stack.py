"""Where the ledger is. The defaults are those of `ledger up`."""

import os

from confluent_kafka.schema_registry import SchemaRegistryClient

BOOTSTRAP_SERVERS = os.environ.get("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:9092")
REGISTRY = SchemaRegistryClient({"url": os.environ.get("SCHEMA_REGISTRY_URL", "http://127.0.0.1:8080/registry")})
