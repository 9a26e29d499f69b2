package effectledger.server.tls;

/** The steps from plain HTTP to TLS. Instances that are one step apart understand each other. */
public enum TlsMode {
    /** It has no certificate. */
    OFF,
    /** It answers both, and calls other instances over plain HTTP. */
    ACCEPT,
    /** It answers both, and calls other instances over TLS. */
    USE,
    /** Over plain HTTP it answers only health checks. */
    REQUIRE
}
