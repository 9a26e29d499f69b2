package effectledger.engine.order;

import effectledger.engine.Limits;
import effectledger.engine.encoding.StoredSizes;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.binary.BinaryRecord;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The values that a command's fields may have. */
final class CommandValues {
    private static final int LONGEST_GAP_WAIT_SECONDS = 600;
    private static final Set<String> NEVER_NEGATIVE =
            Set.of("tolerance", "lifetime", "remaining", "period", "damage", "healing", "absorbed", "amount", "frame");

    /** What is wrong, and at which path: {@code changes[2].base}. */
    private record Fault(String path, String problem) {}

    private CommandValues() {}

    /** The first name or number that is not fit to be stored, at any depth. */
    static @Nullable String problem(Command command) {
        Fault fault = faultIn(command);
        return fault == null ? null : "\"%s\" %s".formatted(fault.path(), fault.problem());
    }

    private static @Nullable Fault faultIn(BinaryRecord record) {
        List<Schema.Field> fields = record.getSchema().getFields();
        for (long left = record.fieldsSet(); left != 0; left &= left - 1) {
            Schema.Field field = fields.get(Long.numberOfTrailingZeros(left));
            Fault fault = field.name().equals("meta") ? null : faultIn(field.name(), record.get(field.pos()));
            if (fault != null) {
                return fault;
            }
        }
        return null;
    }

    private static @Nullable Fault faultIn(String field, Object value) {
        String problem = valueProblem(value);
        if (problem != null) {
            return new Fault(field, problem);
        }
        if (value instanceof Number number) {
            boolean negative = number.doubleValue() < 0 && NEVER_NEGATIVE.contains(field);
            return negative ? new Fault(field, "must not be negative") : null;
        }
        return value instanceof List<?> items ? faultInItems(field, items) : null;
    }

    private static @Nullable Fault faultInItems(String field, List<?> items) {
        for (int i = 0; i < items.size() && items.get(i) instanceof BinaryRecord item; i++) {
            Fault fault = faultIn(item);
            fault = fault != null ? fault : itemFault(item);
            if (fault != null) {
                return new Fault(field + "[" + i + "]." + fault.path(), fault.problem());
            }
        }
        return null;
    }

    private static @Nullable Fault itemFault(BinaryRecord item) {
        if (item instanceof ReportedChange change && change.getBase() == null && change.getCurrent() == null) {
            return new Fault("base", "is missing; a change needs \"base\", \"current\" or both");
        }
        if (item instanceof ReportedModifier modifier && outside(modifier.getChannel(), 0, Limits.CHANNELS - 1)) {
            return new Fault("channel", "must be from 0 to " + (Limits.CHANNELS - 1));
        }
        if (item instanceof ReportedEffect effect && outside(effect.getStackCount(), 1, Integer.MAX_VALUE)) {
            return new Fault("stackCount", "must be at least 1");
        }
        return null;
    }

    /** Classes are asked for first: a failed test for an interface costs many times as much. */
    private static @Nullable String valueProblem(Object value) {
        if (value instanceof String name) {
            return nameProblem(name);
        }
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? null : "must be a finite number";
        }
        if (value instanceof Enum || value instanceof Boolean || value instanceof BinaryRecord) {
            return null;
        }
        if (value instanceof List<?> items) {
            return firstProblem(items);
        }
        return value instanceof Map<?, ?> map ? mapProblem(map) : null;
    }

    private static @Nullable String mapProblem(Map<?, ?> map) {
        if (hasRepeat(map.keySet())) {
            return "has a key twice, in different letter case; keep one";
        }
        String problem = firstProblem(map.keySet());
        return problem != null ? problem : firstProblem(map.values());
    }

    private static boolean hasRepeat(Collection<?> names) {
        if (names.size() < 2) {
            return false;
        }
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return !names.stream().map(Object::toString).allMatch(seen::add);
    }

    private static @Nullable String firstProblem(Iterable<?> values) {
        for (Object value : values) {
            String problem = valueProblem(value);
            if (problem != null) {
                return problem;
            }
        }
        return null;
    }

    private static @Nullable String nameProblem(String name) {
        int bytes = StoredSizes.utf8(name);
        if (bytes == 0) {
            return "must not be empty";
        }
        if (bytes > Limits.NAME_BYTES) {
            return "is longer than the limit of 256 bytes for an id or name";
        }
        // Half a surrogate pair would be stored as "?", and two ids would become one.
        boolean encodable =
                bytes == name.length() || StandardCharsets.UTF_8.newEncoder().canEncode(name);
        return encodable ? null : "is not valid Unicode";
    }

    static @Nullable String rangeProblem(Command command) {
        if (outside(command.getSeq(), 0, Limits.MAX_SEQ) || outside(command.getIfLastSeq(), 0, Limits.MAX_SEQ)) {
            return "\"seq\" must be from 0 to " + Limits.MAX_SEQ;
        }
        if (outside(command.getTMicros(), -Limits.MAX_MICROS, Limits.MAX_MICROS)) {
            return "its time is out of range; \"t\" is seconds since the match began";
        }
        if (outside(command.getStacks(), 1, Integer.MAX_VALUE)) {
            return "\"stacks\" must be at least 1";
        }
        boolean mayEnd = command.getType() == CommandType.expire || command.getType() == CommandType.remove;
        if (outside(command.getStackCount(), mayEnd ? 0 : 1, Integer.MAX_VALUE)) {
            return "\"stackCount\" must be at least " + (mayEnd ? 0 : 1);
        }
        if (command.getHealth() != null && hasRepeat(command.getHealth())) {
            return "\"health\" names an attribute twice; keep one";
        }
        List<ReportedEffect> effects = command.getEffects();
        if (effects != null
                && effects.stream().map(ReportedEffect::getHandle).distinct().count() < effects.size()) {
            return "\"effects\" has a handle twice; give each instance its own";
        }
        Double gapWait = command.getGapWait();
        if (gapWait != null && (gapWait < 0 || gapWait > LONGEST_GAP_WAIT_SECONDS)) {
            return "\"gapWait\" must be from 0 to " + LONGEST_GAP_WAIT_SECONDS + " seconds";
        }
        for (double roll : command.getRolls()) {
            if (roll < 0 || roll >= 1) {
                return "each of \"rolls\" must be at least 0 and below 1";
            }
        }
        return null;
    }

    private static boolean outside(@Nullable Number value, long least, long most) {
        return value != null && (value.longValue() < least || value.longValue() > most);
    }
}
