package effectledger.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess.AccessType;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import effectledger.engine.Actor;
import effectledger.engine.Instance;
import effectledger.engine.LocalRun;
import effectledger.engine.MatchState;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The engine's inner packages depend one way, behind a face that shows none of them. */
class EngineArchitectureTest {
    private static final String FACE = "effectledger.engine";
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(FACE);

    /** Each may use only those before it, so there is no cycle among them. */
    private static final List<String> IN_ORDER = List.of(
            "formula",
            "plugin",
            "encoding",
            "order",
            "rules",
            "state",
            "values",
            "explain",
            "journal",
            "effects",
            "recording",
            "rehearsal",
            "check",
            "decide",
            "redecide",
            "summary",
            "evidence",
            "results");

    private static final DescribedPredicate<JavaClass> API =
            resideInAnyPackage(FACE, FACE + ".formula", FACE + ".plugin");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        assertThat(ENGINE.stream().map(JavaClass::getPackageName).distinct().filter(name -> !name.equals(FACE)))
                .containsExactlyInAnyOrder(packages(IN_ORDER));
        for (int position = 0; position < IN_ORDER.size(); position++) {
            noClasses()
                    .that()
                    .resideInAPackage(FACE + "." + IN_ORDER.get(position))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(IN_ORDER.subList(position + 1, IN_ORDER.size())))
                    .check(ENGINE);
        }
    }

    @Test
    void theInnerPackagesTakeOnlyPlainValuesFromTheFace() {
        Stream<String> used = ENGINE.stream()
                .filter(API.negate()
                        .and(resideInAnyPackage(FACE + ".summary", FACE + ".evidence", FACE + ".results")
                                .negate()))
                .flatMap(inner -> inner.getDirectDependenciesFromSelf().stream())
                .map(Dependency::getTargetClass)
                .filter(resideInAPackage(FACE))
                .map(type -> shortName(type).replaceAll("^(Admission|Derivation|Redecider|Verdict)\\$.*", "$1"));
        assertThat(used.distinct())
                .isSubsetOf(
                        "Admission",
                        "BrokenHistory",
                        "Chain",
                        "Commands",
                        "Conventions",
                        "Derivation",
                        "FindingKind",
                        "Hit$Influence",
                        "Hit$Input",
                        "Hit$Output",
                        "Hit$Step",
                        "InvalidRules",
                        "LedgerTimer",
                        "Limits",
                        "Plugins",
                        "Redecider",
                        "RefusalReason",
                        "Semantics",
                        "TooManyEvents",
                        "Verdict",
                        "WaitingStore");
    }

    @Test
    void foldingDoesNotReachDecidingEvenThroughTheFace() {
        cannotReachDeciding(resideInAPackage(FACE + ".state")
                        .or(belongToAnyOf(MatchState.class, Actor.class, Instance.class)))
                .check(ENGINE);
    }

    @Test
    void theRuleOnFoldingWouldNoticeAWayThroughTheFace() {
        assertThat(cannotReachDeciding(belongToAnyOf(LocalRun.class))
                        .evaluate(ENGINE)
                        .hasViolation())
                .isTrue();
    }

    @Test
    void decidingChangesTheStateOnlyByFoldingInTheJournal() {
        Set<String> changing = Set.of("fold", "foldAmended", "chained", "drainActors", "drainSpecs");
        List<JavaAccess<?>> changes = ENGINE.get(FACE + ".state.FoldedMatch").getAccessesToSelf().stream()
                .filter(access -> changing.contains(access.getName()))
                .toList();
        assertThat(changes).extracting(JavaAccess::getName).containsAll(changing);
        assertThat(changes)
                .extracting(access -> shortName(access.getOriginOwner()))
                .containsOnly("MatchState", "journal.Journal");
    }

    @Test
    void noPackageAssignsAFieldOfAnother() {
        Stream<String> assigned = ENGINE.stream()
                .flatMap(type -> type.getFieldAccessesFromSelf().stream())
                .filter(access -> access.getAccessType() == AccessType.SET)
                .filter(access -> !access.getOriginOwner()
                        .getPackageName()
                        .equals(access.getTargetOwner().getPackageName()))
                .map(access -> shortName(access.getOriginOwner()) + " sets " + access.getName());
        assertThat(assigned).containsOnly("Actor sets view", "Instance sets view");
    }

    @Test
    void whatIsPublicInTheFaceIsPromisedOnPurpose() {
        assertThat(ENGINE.stream()
                        .filter(resideInAPackage(FACE))
                        .filter(type -> type.isTopLevelClass() && isPublic(type.getModifiers()))
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrder("""
                        Actor Admission BrokenHistory Canonical Chain CommandForm Commands Conventions
                        Decider Derivation FindingKind Hit Instance InvalidRules LedgerTimer Limits LocalRun MatchState Plugins
                        Redecider RefusalReason Rulebook Semantics Sequencer StateSink TooManyEvents UnknownSemantics
                        Verdict WaitingStore""".split("\\s+"));
    }

    @Test
    void noPublicMemberOfTheApiNamesAnInnerType() {
        Stream<JavaClass> named = ENGINE.stream()
                .filter(API)
                .filter(type -> isPublic(type.getModifiers()))
                .flatMap(type -> Stream.concat(
                        type.getAllClassesSelfIsAssignableTo().stream(),
                        type.getMembers().stream()
                                .filter(member -> isPublic(member.getModifiers()))
                                .flatMap(member -> member.getAllInvolvedRawTypes().stream())));
        assertThat(named.filter(resideInAPackage(FACE + ".."))).isNotEmpty().allMatch(API);
    }

    private static ArchRule cannotReachDeciding(DescribedPredicate<JavaClass> origins) {
        List<String> deciding = IN_ORDER.subList(IN_ORDER.indexOf("state") + 1, IN_ORDER.size());
        return noClasses()
                .that(origins)
                .should()
                .transitivelyDependOnClassesThat(resideInAnyPackage(packages(deciding)));
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> FACE + "." + name).toArray(String[]::new);
    }

    private static String shortName(JavaClass type) {
        return type.getName().substring(FACE.length() + 1);
    }

    private static boolean isPublic(Set<JavaModifier> modifiers) {
        return modifiers.contains(JavaModifier.PUBLIC);
    }
}
