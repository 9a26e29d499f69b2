package effectledger.engine.state;

import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.LastHit;
import effectledger.schemas.Op;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last hit on each of an actor's attributes, at the time of its last event. */
final class InstantHits {
    /** The attributes hit most lately. The limit on an actor's size does not count these, so they must stay few. */
    private static final int MOST = 8;

    private final List<LastHit> hits;

    InstantHits(List<LastHit> stored) {
        hits = new ArrayList<>(stored);
    }

    void add(Event event, Write write) {
        if (write.getFlow() == Flow.drains) {
            List<Share> shares = write.getShares();
            for (int i = 0; i < shares.size(); i++) {
                Share share = shares.get(i);
                if (share.getAttribute() != null) {
                    put(share.getAttribute(), event);
                }
            }
        } else if (write.getFlow() == null && (write.getOp() != Op.AddBase || write.getMagnitude() < 0)) {
            put(write.getAttribute(), event);
        }
    }

    @Nullable
    LastHit on(String attribute) {
        int position = positionOf(attribute);
        return position < 0 ? null : hits.get(position);
    }

    void clear() {
        hits.clear();
    }

    List<LastHit> all() {
        return List.copyOf(hits);
    }

    private void put(String attribute, Event event) {
        int position = positionOf(attribute);
        if (position >= 0 || hits.size() == MOST) {
            hits.remove(Math.max(position, 0));
        }
        hits.add(new LastHit(attribute, event.getSource(), event.getEffect(), event.getAbility()));
    }

    private int positionOf(String attribute) {
        for (int position = 0; position < hits.size(); position++) {
            if (hits.get(position).getAttribute().equals(attribute)) {
                return position;
            }
        }
        return -1;
    }
}
