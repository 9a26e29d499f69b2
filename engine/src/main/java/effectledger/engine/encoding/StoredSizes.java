package effectledger.engine.encoding;

import effectledger.engine.Commands;
import effectledger.schemas.Application;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Capture;
import effectledger.schemas.CapturedModifier;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Debt;
import effectledger.schemas.Event;
import effectledger.schemas.LastRead;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Share;
import effectledger.schemas.Spec;
import effectledger.schemas.Terms;
import effectledger.schemas.Write;
import effectledger.schemas.binary.BinaryRecord;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How many bytes things take when stored, slightly overstated. Limits are judged on these figures rather than on an
 * encoder's, so that a later schema refuses exactly what this one does.
 */
public final class StoredSizes {
    /** An instance's numbers and status, or an actor's counters, or an event's own fields. */
    public static final int FIXED = 96;

    public static final int MODIFIER_VALUE = 16;
    private static final int NUMBER = 10;
    private static final Command BLANK = Commands.of("", CommandType.unknown);
    private static final int LAST_OF_FIRST_RELEASE =
            BLANK.getSchema().getField("ifLastSeq").pos();
    // A later field costs nothing while it is absent, or appending one would move every limit.
    private static final int[] BLANK_FIELD_BYTES = BLANK.getSchema().getFields().stream()
            .mapToInt(field -> field.pos() > LAST_OF_FIRST_RELEASE ? 0 : value(BLANK.get(field.pos())))
            .toArray();
    private static final int BLANK_BYTES = Arrays.stream(BLANK_FIELD_BYTES).sum();

    private StoredSizes() {}

    public static int utf8(String text) {
        int bytes = text.length();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            bytes += c < 0x80 ? 0 : c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
        }
        return bytes;
    }

    public static int text(@Nullable String text) {
        return text == null ? 1 : utf8(text) + 3;
    }

    public static int texts(Collection<String> texts) {
        return items(texts);
    }

    public static int texts(List<String> texts) {
        int bytes = 2;
        for (int i = 0; i < texts.size(); i++) {
            bytes += text(texts.get(i));
        }
        return bytes;
    }

    /** Names with a number or two beside each: attributes, counted tags, activations. */
    public static int numbered(Collection<String> names) {
        return texts(names) + names.size() * NUMBER;
    }

    public static int of(Command command) {
        int bytes = BLANK_BYTES;
        for (long set = CommandContent.fields(command); set != 0; set &= set - 1) {
            int position = Long.numberOfTrailingZeros(set);
            bytes += value(command.get(position)) - BLANK_FIELD_BYTES[position];
        }
        return bytes;
    }

    public static int of(Spec spec) {
        return text(spec.getEffect())
                + text(spec.getSource())
                + text(spec.getAbility())
                + pairs(spec.getSetByCaller())
                + pairs(spec.getMeta())
                + texts(spec.getContextTags())
                + texts(spec.getGrantTags())
                + texts(spec.getSourceTags())
                + captures(spec.getSourceSnapshots())
                + lastReads(spec.getLastOfSource())
                + 2 * NUMBER;
    }

    /** An instance, apart from its magnitudes. */
    public static int of(Application application) {
        return FIXED
                + of(application.getSpec())
                + text(application.getHandle())
                + captures(application.getTargetSnapshots())
                + texts(application.getTargetTags())
                + application.getFrozen().size() * MODIFIER_VALUE
                + (application.getRecorded() == null ? 0 : fields(application.getRecorded()));
    }

    /** Any of the records in which checking keeps its notes. */
    public static int ofNotes(BinaryRecord notes) {
        return fields(notes);
    }

    /** An event as it is first emitted. Its writes and settled values join it later. */
    public static int of(Event event) {
        int bytes = FIXED
                + text(event.getMatch())
                + text(event.getActor())
                + text(event.getSource())
                + text(event.getEffect())
                + text(event.getAbility())
                + text(event.getAttribute())
                + text(event.getDetail())
                + text(event.getSignal())
                + values(event.getChanges(), event.getMagnitudes());
        bytes += event.getCommand() == null ? 0 : of(event.getCommand());
        bytes += event.getApplication() == null ? 0 : of(event.getApplication());
        bytes += event.getHeldSpec() == null ? 0 : of(event.getHeldSpec().getSpec());
        bytes += event.getNotes() == null ? 0 : ofNotes(event.getNotes());
        bytes += event.getAbilities() == null ? 0 : texts(event.getAbilities());
        bytes += event.getSpellings() == null ? 0 : items(event.getSpellings());
        for (int i = 0; i < event.getLooseTags().size(); i++) {
            bytes += text(event.getLooseTags().get(i).getTag()) + NUMBER;
        }
        if (event.getDebts() != null) {
            for (Debt debt : event.getDebts()) {
                bytes += numbered(List.of(debt.getAbility(), debt.getEffect()));
            }
        }
        Terms terms = event.getTerms();
        return terms == null
                ? bytes
                : bytes + text(terms.getRulesName()) + text(terms.getRulesVersion()) + pairs(terms.getPlugins());
    }

    public static int values(List<AttributeValue> changes, List<ModifierValue> magnitudes) {
        int bytes = magnitudes.size() * MODIFIER_VALUE;
        for (int i = 0; i < changes.size(); i++) {
            bytes += text(changes.get(i).getAttribute()) + NUMBER;
        }
        return bytes;
    }

    public static int of(Write write) {
        int bytes = text(write.getAttribute()) + 2 * NUMBER;
        List<Share> shares = write.getShares();
        for (int i = 0; i < shares.size(); i++) {
            Share share = shares.get(i);
            bytes += text(share.getAttribute()) + text(share.getEffect()) + text(share.getSource()) + 2 * NUMBER;
        }
        return bytes;
    }

    private static int lastReads(List<LastRead> reads) {
        int bytes = 2;
        for (int i = 0; i < reads.size(); i++) {
            LastRead read = reads.get(i);
            bytes += text(read.getAttribute()) + NUMBER + (read.getFilter() == null ? 0 : text(read.getFilter()));
        }
        return bytes;
    }

    private static int captures(List<Capture> captures) {
        int bytes = 2;
        for (int i = 0; i < captures.size(); i++) {
            Capture capture = captures.get(i);
            bytes += text(capture.getAttribute()) + 2 * NUMBER;
            List<CapturedModifier> modifiers = capture.getModifiers();
            for (int j = 0; j < modifiers.size(); j++) {
                CapturedModifier modifier = modifiers.get(j);
                bytes += text(modifier.getEffect()) + text(modifier.getSource()) + MODIFIER_VALUE;
                bytes += textsIfAny(modifier.getSourceTags()) + textsIfAny(modifier.getTargetTags());
            }
        }
        return bytes;
    }

    private static int textsIfAny(List<String> texts) {
        return texts.isEmpty() ? 0 : texts(texts);
    }

    private static int pairs(Map<?, ?> map) {
        return map.isEmpty() ? 1 : items(map.keySet()) + items(map.values());
    }

    private static int items(Collection<?> items) {
        int bytes = 2;
        if (items.isEmpty()) {
            return bytes;
        }
        for (Object item : items) {
            bytes += value(item);
        }
        return bytes;
    }

    /** Classes are asked for first: a failed test for an interface costs many times as much. */
    private static int value(@Nullable Object value) {
        if (value == null) {
            return 1;
        }
        if (value instanceof String text) {
            return text(text);
        }
        if (value instanceof Number || value instanceof Boolean || value instanceof Enum) {
            return value instanceof Float ? Float.BYTES + 1 : NUMBER;
        }
        if (value instanceof BinaryRecord record) {
            return fields(record);
        }
        return value instanceof List<?> items ? items(items) : pairs((Map<?, ?>) value);
    }

    /** An item of a list. As in a command, a field costs nothing while it is absent. */
    private static int fields(BinaryRecord record) {
        int bytes = NUMBER;
        for (long set = record.fieldsSet(); set != 0; set &= set - 1) {
            bytes += value(record.get(Long.numberOfTrailingZeros(set)));
        }
        return bytes;
    }
}
