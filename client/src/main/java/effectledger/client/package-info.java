/** For games, a {@link CommandProducer}; for live services, {@link LiveAttributes}. */
@NullMarked
package effectledger.client;

import org.jspecify.annotations.NullMarked;
