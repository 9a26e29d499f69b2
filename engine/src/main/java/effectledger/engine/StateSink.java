package effectledger.engine;

import effectledger.schemas.HeldSpec;

/** Takes the parts of a match that changed, each as its own value, so that saving costs what was touched. */
public interface StateSink {
    /** A new or changed actor. */
    void actor(Actor actor);

    /** An actor that was handed over before and has despawned. */
    void actorGone(String id);

    /** A new or changed held spec. */
    void spec(HeldSpec spec);

    /** A held spec that was handed over before and has run out. */
    void specGone(String id);
}
