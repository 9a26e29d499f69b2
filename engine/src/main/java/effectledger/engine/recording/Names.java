package effectledger.engine.recording;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.Refusal;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.Spellings;
import effectledger.schemas.Event;
import effectledger.schemas.NameKind;
import effectledger.schemas.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each name the spelling that the match first used, and collects those that the command at hand adds. */
final class Names {
    /** For each kind, so that a flood of one leaves room for the others. All four must fit in one Kafka record. */
    private static final int BYTES_OF_A_KIND = 192 << 10;

    private final FoldedMatch state;
    private Spellings added = new Spellings();

    Names(FoldedMatch state) {
        this.state = state;
    }

    void beginCommand() {
        if (!added.isEmpty()) {
            added = new Spellings();
        }
    }

    /** The name's spelling. One that is new is kept, or refused if there is no room for it. */
    String spell(NameKind kind, String name) {
        String spelled = spellIfRoom(kind, name);
        if (spelled == null) {
            throw new Refusal(RefusalReason.LIMIT, "a recorded match's " + kind + " names may take 192 KiB");
        }
        return spelled;
    }

    @Nullable
    String spellIfRoom(NameKind kind, String name) {
        String known = find(kind, name);
        if (known != null) {
            return known;
        }
        if (state.spellings().bytes(kind) + added.bytes(kind) + StoredSizes.text(name) > BYTES_OF_A_KIND) {
            return null;
        }
        added.add(new Spelling(kind, name));
        return name;
    }

    @Nullable
    String spellIfGiven(NameKind kind, @Nullable String name) {
        return name == null ? null : spell(kind, name);
    }

    /** For a name that only refers to something: it is not kept. */
    String known(NameKind kind, String name) {
        return requireNonNullElse(find(kind, name), name);
    }

    /** The tags, each once. */
    List<String> tags(List<String> tags) {
        return tags.isEmpty()
                ? List.of()
                : Tags.union(List.of(), tags.stream().map(this::tag).toList());
    }

    String tag(String tag) {
        return spell(NameKind.tag, tag);
    }

    List<String> abilities(List<String> abilities) {
        return abilities.stream().map(name -> spell(NameKind.ability, name)).toList();
    }

    /** Puts the command's new names on its first event, whose fold keeps them. */
    Event carriedBy(Event lead) {
        lead.setSpellings(added.isEmpty() ? null : added.all());
        return lead;
    }

    private @Nullable String find(NameKind kind, String name) {
        String known = state.spellings().find(kind, name);
        return known != null ? known : added.find(kind, name);
    }
}
