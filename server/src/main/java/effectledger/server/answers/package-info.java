/** Questions to one fight, answered as JSON. It needs neither a web server nor Kafka, so the command line uses it too. */
@NullMarked
package effectledger.server.answers;

import org.jspecify.annotations.NullMarked;
