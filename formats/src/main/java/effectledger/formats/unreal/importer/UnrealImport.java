package effectledger.formats.unreal.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Comparator.comparing;

import effectledger.formats.rules.RulesReader;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.TextFile;
import effectledger.formats.source.Wording;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Names;
import effectledger.schemas.EffectRule;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.Rules;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;

/** Turns an Unreal project into {@code rules.yaml}, beside a file for hand-written additions that it never changes. */
public final class UnrealImport {
    private final Path rulesFile;
    private final Path additionsFile;

    private UnrealImport(Path folder) {
        this.rulesFile = folder.resolve("rules.yaml");
        this.additionsFile = folder.resolve(RulesText.ADDITIONS);
    }

    /**
     * Throws {@link BadInput} if there is no project, if the folder holds other rules, or if the additions do not fit
     * the rules that have just been written.
     *
     * @param trusted the game's own parent and component classes that change nothing that rules check
     * @param progress is told how many assets have been looked at
     */
    public static ImportedProject run(Path project, Path folder, Collection<String> trusted, LongConsumer progress) {
        UnrealImport target = new UnrealImport(folder);
        target.checkReplaceable();
        UnrealProject read = new UnrealProject(project, progress);
        Translation translation = new Translation(read, trusted);
        checkAllMet(trusted, translation.gameCode.met(), project);
        try {
            Files.createDirectories(folder);
            target.write(translation, read.name());
        } catch (IOException e) {
            throw new BadInput(Place.of(folder.toString()), "cannot write here. Name a folder that you may write to.");
        }
        return target.summary(translation, RulesReader.read(target.rulesFile).rules(), trusted);
    }

    private void checkReplaceable() {
        if (!Files.exists(rulesFile)) {
            return;
        }
        try (BufferedReader existing = TextFile.open(rulesFile)) {
            if (!RulesText.FIRST_LINE.equals(existing.readLine())) {
                throw new BadInput(
                        Place.of(rulesFile.toString()),
                        "an import did not write these rules, and they would be lost. Import into a folder of its own.");
            }
        } catch (IOException e) {
            throw TextFile.unreadable(rulesFile.toString(), e);
        }
    }

    private static void checkAllMet(Collection<String> trusted, Set<String> met, Path project) {
        for (String name : trusted) {
            if (!met.contains(name)) {
                throw new BadInput(
                        Place.of(project.toString()),
                        "no effect has a parent or a component called " + Wording.quote(name) + "."
                                + Wording.nearMissOrChoices(name, met));
            }
        }
    }

    private void write(Translation translation, String name) throws IOException {
        if (!Files.exists(additionsFile, NOFOLLOW_LINKS)) {
            Files.write(additionsFile, Advice.additions(translation).getBytes(UTF_8));
        }
        Path draft = rulesFile.resolveSibling(".rules.yaml.part");
        Files.write(draft, RulesText.of(name, translation).getBytes(UTF_8));
        Files.move(draft, rulesFile, ATOMIC_MOVE);
    }

    /** {@code rules} has the additions too, and what they have filled in is not told of again. */
    private ImportedProject summary(Translation project, Rules rules, Collection<String> trusted) {
        Set<String> settled = new TreeSet<>(Names.ORDER);
        Set<String> checked = new TreeSet<>(Names.ORDER);
        for (ExecutionRule execution : rules.getExecutions()) {
            if (!execution.getReported()) {
                settled.add(Modifiers.executionNote(execution.getName()));
            }
        }
        for (EffectRule effect : rules.getEffects()) {
            if (!effect.getReported()) {
                checked.add(effect.getName());
            }
        }
        List<LeftOut> leftOut = new ArrayList<>(project.leftOut);
        int notAtAll = (int)
                leftOut.stream().filter(left -> left.kind().equals("effect")).count();
        BiPredicate<String, String> stillHolds = (name, note) ->
                !settled.contains(note) && !(note.startsWith(Draft.UNCHECKED) && checked.contains(name));
        int inPart = addNotes("effect", project.effects, stillHolds, leftOut);
        addNotes("ability", project.abilities, stillHolds, leftOut);
        leftOut.sort(comparing(LeftOut::partly).thenComparing(LeftOut::kind).thenComparing(LeftOut::name, Names.ORDER));
        Set<String> gameClasses = new TreeSet<>(Names.ORDER);
        gameClasses.addAll(project.gameCode.met());
        trusted.forEach(gameClasses::remove);
        boolean anyChecked = rules.getAttributes().stream().anyMatch(attribute -> !attribute.getReported());
        return new ImportedProject(
                rulesFile.toString(),
                additionsFile.toString(),
                project.words.project().assetCount(),
                project.effects.size(),
                project.effects.size() - inPart,
                inPart,
                notAtAll,
                project.abilities.size(),
                project.words.attributes().all().size(),
                project.words.curves().all().size(),
                project.words.tags().all().size(),
                leftOut,
                List.copyOf(gameClasses),
                project.words.attributes().unlistedClashes(),
                anyChecked ? List.of() : Advice.forHealth(project));
    }

    /** Returns how many of them have a note. */
    private static int addNotes(
            String kind,
            Map<String, Translation.Entry> entries,
            BiPredicate<String, String> stillHolds,
            List<LeftOut> leftOut) {
        int noted = 0;
        for (var entry : entries.entrySet()) {
            List<LeftOut> notes = entry.getValue().notes().stream()
                    .filter(note -> stillHolds.test(entry.getKey(), note))
                    .map(note ->
                            new LeftOut(kind, entry.getKey(), entry.getValue().file(), true, note))
                    .toList();
            leftOut.addAll(notes);
            noted += notes.isEmpty() ? 0 : 1;
        }
        return noted;
    }
}
