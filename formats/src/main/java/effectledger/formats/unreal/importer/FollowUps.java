package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.yaml.Keys;
import java.util.List;
import java.util.Optional;

/** The effects that one effect applies. */
record FollowUps(Vocabulary words, Draft draft) {
    /** Of an array of classes. */
    List<String> plain(Properties holder, String property) {
        return holder.list(property, ObjectPath.class).stream()
                .flatMap(effect -> name(effect).stream())
                .toList();
    }

    /** Of an array of {@code ConditionalGameplayEffect}. */
    List<Object> conditional(Properties holder, String property) {
        return holder.list(property, Properties.class).stream()
                .flatMap(stored ->
                        stored.object("EffectClass").flatMap(this::name).map(name -> when(name, stored)).stream())
                .toList();
    }

    private Object when(String name, Properties stored) {
        if (stored.symbol("RemovalPolicy", "").equals("RemoveGrantedEffectOnEnd")) {
            draft.note("its follow-up " + name + " outlives it in rules, and ends with it in the game");
        }
        List<String> required = words.tags().container(stored, "RequiredSourceTags");
        return required.isEmpty() ? name : Keys.of("effect", name).put("when", Keys.of("source", required));
    }

    private Optional<String> name(ObjectPath effect) {
        return words.effects().refer(effect, "follow-up", draft);
    }
}
