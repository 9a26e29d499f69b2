# Kafka, Confluent Schema Registry, an S3 server and two ledger instances, published on this machine's loopback only.
# One broker is enough to try it on. It is not enough to keep a ledger safe.
name: effect-ledger

x-ledger: &ledger
  build:
    context: ..
    dockerfile: docker/Dockerfile
  depends_on:
    kafka: {condition: service_healthy}
    registry: {condition: service_healthy}
    s3: {condition: service_healthy}
  mem_limit: 2g
  restart: unless-stopped
  stop_grace_period: 45s
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /health/ready HTTP/1.0\r\nHost:127.0.0.1:8080\r\n\r\n' >&3 && head -1 <&3 | grep -q ' 200'
    interval: 10s
    start_period: 2m

x-settings: &settings
  LEDGER_KAFKA_BOOTSTRAP_SERVERS: kafka:19092
  LEDGER_SERDE_SCHEMA_REGISTRY_URL: http://registry:8081
  LEDGER_STANDBY_REPLICAS: "1"
  LEDGER_TOKENS_SEND: ${LEDGER_TOKEN:?Set LEDGER_TOKEN to a secret of 16 characters or more}
  LEDGER_TOKENS_PUBLISH: ${LEDGER_TOKEN}
  LEDGER_TOKENS_READ: ${LEDGER_TOKEN}
  LEDGER_TOKENS_ARCHIVE: ${LEDGER_TOKEN}
  LEDGER_TOKENS_ERASE: ${LEDGER_TOKEN}
  # Nothing is deleted unless you also set LEDGER_RETAIN_KAFKA or LEDGER_RETAIN_ARCHIVE.
  LEDGER_ARCHIVE_URL: s3://fights
  LEDGER_ARCHIVE_S3_ENDPOINT: http://s3:8333
  LEDGER_ARCHIVE_S3_ACCESS_KEY: ledger
  LEDGER_ARCHIVE_S3_SECRET_KEY: ${LEDGER_TOKEN}

services:
  kafka:
    image: apache/kafka:4.1.0
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,NETWORK://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,NETWORK://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,NETWORK:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: NETWORK
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 10s
      start_period: 1m

  registry:
    image: confluentinc/cp-schema-registry:8.0.0
    ports: ["127.0.0.1:8081:8081"]
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:19092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: "1"
      SCHEMA_REGISTRY_SCHEMA_COMPATIBILITY_LEVEL: full_transitive
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8081"]
      interval: 5s
      start_period: 1m

  # SeaweedFS makes the bucket at the first write.
  s3:
    image: chrislusf/seaweedfs:4.18
    command: [server, -s3, -dir=/data, -master.telemetry=false, -master.volumeSizeLimitMB=1024, -volume.max=0]
    volumes: ["s3:/data"]
    environment:
      AWS_ACCESS_KEY_ID: ledger
      AWS_SECRET_ACCESS_KEY: ${LEDGER_TOKEN}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 1m

  ledger-1:
    <<: *ledger
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["ledger-1:/var/lib/ledger"]
    environment:
      <<: *settings
      LEDGER_ADVERTISED_HOST: ledger-1:8080

  ledger-2:
    <<: *ledger
    ports: ["127.0.0.1:8082:8080"]
    volumes: ["ledger-2:/var/lib/ledger"]
    environment:
      <<: *settings
      LEDGER_ADVERTISED_HOST: ledger-2:8080

volumes:
  kafka:
  s3:
  ledger-1:
  ledger-2:
