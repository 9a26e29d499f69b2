// Prints one of the ledger's topics as JSON Lines, from its beginning and then as it grows.
// Usage: node follow.js [TOPIC]
import { randomUUID } from "node:crypto";
import { AvroDeserializer, SchemaRegistryClient, SerdeType } from "@confluentinc/schemaregistry";
import kafkajs from "kafkajs";
import lz4 from "lz4js";

const topic = process.argv[2] ?? "ledger.attributes";
const brokers = (process.env.KAFKA_BOOTSTRAP_SERVERS ?? "127.0.0.1:9092").split(",");
const registryUrl = process.env.SCHEMA_REGISTRY_URL ?? "http://127.0.0.1:8080/registry";

// The ledger compresses its topics with LZ4, which KafkaJS leaves to a codec.
kafkajs.CompressionCodecs[kafkajs.CompressionTypes.LZ4] = () => ({
  decompress: async (bytes) => Buffer.from(lz4.decompress(bytes)),
});

const deserializer = new AvroDeserializer(new SchemaRegistryClient({ baseURLs: [registryUrl] }), SerdeType.VALUE, {});
const kafka = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING });
// KafkaJS reads only committed records by default. Java's consumer does not.
const consumer = kafka.consumer({ groupId: `follow-${randomUUID()}` });
consumer.on(consumer.events.CRASH, ({ payload }) => console.error(payload.error.message));

const bytesAsHex = (_name, value) => (value?.type === "Buffer" ? Buffer.from(value.data).toString("hex") : value);

await consumer.connect();
await consumer.subscribe({ topic, fromBeginning: true });
await consumer.run({
  autoCommit: false,
  eachMessage: async ({ message }) => {
    // A null value is a tombstone: the actor has been cleared from ledger.attributes.
    const value = message.value && (await deserializer.deserialize(topic, message.value));
    console.log(JSON.stringify({ key: message.key?.toString(), value }, bytesAsHex));
  },
});
