/** Fight files: Avro containers that hold one match with its rules, checkpoints and signature. */
@NullMarked
package effectledger.replay.file;

import org.jspecify.annotations.NullMarked;
