# From the top of the checkout: docker build --file docker/Dockerfile --tag effect-ledger .

FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw --batch-mode --quiet -Dquick -Dmaven.test.skip -Dmaven.javadoc.skip -Prelease package \
    && mkdir /opt/ledger \
    && tar -xzf distribution/target/effect-ledger-*-linux-"$(uname -m)".tar.gz --strip-components=1 -C /opt/ledger

# Not Alpine: DuckDB's native library needs glibc.
FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --create-home --home-dir /var/lib/ledger ledger
COPY --from=build /opt/ledger /opt/ledger
USER 10001
WORKDIR /var/lib/ledger

# Half of the container's memory is left to RocksDB and the page cache.
ENV PATH=/opt/ledger/bin:$PATH \
    LEDGER_OPTS=-XX:MaxRAMPercentage=50 \
    LEDGER_STATE_DIR=/var/lib/ledger/state \
    LEDGER_HTTP_HOST=0.0.0.0
EXPOSE 8080
ENTRYPOINT ["/opt/ledger/bin/ledger"]
CMD ["serve"]
