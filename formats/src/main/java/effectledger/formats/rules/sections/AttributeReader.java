package effectledger.formats.rules.sections;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.DeclaredNames;
import effectledger.formats.rules.declared.LoopWording;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Bound;
import effectledger.schemas.Clamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads all the attributes, and answers questions about them. */
public final class AttributeReader {
    private final Declarations declared;
    private final Map<String, AttributeRule> rules = new LinkedHashMap<>();
    private final Map<String, RulesMap> sources = new HashMap<>();
    private final Map<String, String> drainedBy = new HashMap<>();

    public AttributeReader(Declarations declared) {
        this.declared = declared;
        for (DeclaredNames.Declaration attribute : declared.attributes.all()) {
            RulesMap fields = declared.attributeRows.fieldsOf(attribute);
            sources.put(attribute.name(), fields);
            rules.put(attribute.name(), read(attribute.name(), fields));
        }
        sources.forEach(this::checkPassing);
        refuseLoopsOfBounds();
    }

    public List<AttributeRule> all() {
        return List.copyOf(rules.values());
    }

    /** The attribute of a resolved name; null if the name was not one. */
    @Nullable
    AttributeRule find(String name) {
        return rules.get(name);
    }

    boolean isMeta(String name) {
        AttributeRule rule = rules.get(name);
        return rule != null && isMeta(rule);
    }

    /** A meta attribute that drains this one, if any does. */
    @Nullable
    String drainerOf(String name) {
        return drainedBy.get(name);
    }

    private static boolean isMeta(AttributeRule rule) {
        return !rule.getDrains().isEmpty() || !rule.getFills().isEmpty();
    }

    private AttributeRule read(String name, RulesMap fields) {
        FollowUpReader followUps = new FollowUpReader(declared);
        AttributeRule rule = new AttributeRule();
        rule.setName(name);
        rule.setBase(fields.get("base").number(0));
        rule.setMin(fields.get("min").ifPresent(this::bound));
        rule.setMax(fields.get("max").ifPresent(this::bound));
        rule.setClamp(fields.get("clamp").choice(Clamp.both));
        rule.setKeepRatio(fields.get("keepRatio").truth(false));
        rule.setSignalAtMin(fields.get("signalAtMin").ifPresent(declared.signals::resolve));
        rule.setOnMin(followUps.readAll(fields.get("onMin")));
        rule.setOnMax(followUps.readAll(fields.get("onMax")));
        rule.setHideFromModifiers(fields.get("hideFromModifiers").truth(false));
        rule.setWorstPenaltyOnly(
                fields.get("penalties").word(List.of("all", "worst")).equals("worst"));
        rule.setDrains(fields.get("drains").list(declared.attributes::resolve));
        rule.setFills(fields.get("fills").list(declared.attributes::resolve));
        rule.setOnPassed(followUps.readAll(fields.get("onPassed")));
        rule.setAttributeSet(fields.get("set").ifPresent(declared.sets::resolve));
        rule.setReported(fields.get("reported").truth(false));
        rule.getDrains().forEach(drained -> drainedBy.putIfAbsent(drained, name));
        checkKeys(rule, fields);
        return rule;
    }

    private Bound bound(RulesValue value) {
        return value.isNumber()
                ? new Bound(value.number(0), null)
                : new Bound(null, declared.attributes.resolve(value));
    }

    private static void checkKeys(AttributeRule rule, RulesMap fields) {
        if (isMeta(rule)) {
            if (!rule.getDrains().isEmpty()) {
                fields.forbid("cannot go with drains. Use two meta attributes.", "fills");
            }
            fields.idle("on a meta attribute, which always reads 0.", "keepRatio", "signalAtMin", "onMin", "onMax");
            return;
        }
        fields.forbid("needs drains or fills.", "onPassed");
        if (rule.getMin() == null) {
            fields.idle("without min.", "signalAtMin", "onMin");
        }
        if (rule.getMax() == null) {
            fields.idle("without max.", "onMax");
        }
        if (rule.getKeepRatio() && (rule.getMax() == null || rule.getMax().getAttribute() == null)) {
            fields.idle("unless max is another attribute.", "keepRatio");
        }
        Float max = rule.getMax() == null ? null : rule.getMax().getValue();
        if (max != null && rule.getBase() > max) {
            fields.get("max")
                    .warn("base is above max, so actors start at "
                            + fields.get("max").text("") + ".");
        }
    }

    private void checkPassing(String name, RulesMap fields) {
        for (String key : List.of("drains", "fills")) {
            Set<String> seen = new HashSet<>();
            for (String listed : fields.get(key).list(declared.attributes::resolve)) {
                if (isMeta(listed)) {
                    fields.get(key)
                            .error(key + " names " + quote(listed) + ", which is a meta attribute and holds"
                                    + " nothing. List ordinary attributes.");
                } else if (!seen.add(listed)) {
                    fields.get(key).error(key + " names " + quote(listed) + " twice. Keep one.");
                }
            }
        }
    }

    private void refuseLoopsOfBounds() {
        Set<String> visited = new HashSet<>();
        rules.keySet().forEach(name -> followBounds(name, new ArrayList<>(), visited));
    }

    private void followBounds(String name, List<String> path, Set<String> visited) {
        AttributeRule rule = rules.get(name);
        RulesMap fields = sources.get(name);
        if (rule == null || fields == null) {
            return;
        }
        if (path.contains(name)) {
            fields.whole()
                    .error("its bounds form a loop: " + LoopWording.describe(path, name) + ". Make one a number.");
        } else if (visited.add(name)) {
            path.add(name);
            for (Bound bound : Arrays.asList(rule.getMin(), rule.getMax())) {
                if (bound != null && bound.getAttribute() != null) {
                    followBounds(bound.getAttribute(), path, visited);
                }
            }
            path.remove(path.size() - 1);
        }
    }
}
