package effectledger.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaConstructorCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import effectledger.schemas.binary.BinaryRecord;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.avro.specific.AvroGenerated;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may import whom. Maven alone would let a module use whatever its dependencies use. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("effectledger");

    /** Owner and member of all that reads a clock, draws a number, does I/O, starts a thread or varies by machine. */
    private static final Pattern IMPURE = Pattern.compile(String.join(
            "|",
            "java\\.(io\\.(File|RandomAccess|Console)|nio\\.(file|channels)|net|sql|util\\.concurrent\\.(Exec|Fork|Comp|Thr)).*",
            "java\\.lang\\.(Thread|Runtime|Process|ProcessBuilder)#.*",
            "java\\.lang\\.System#(?!arraycopy).*",
            "java\\.lang\\.(Math|StrictMath)#random",
            "java\\.lang\\.Math#(pow|exp|log|log10|sin|cos|tan)",
            "java\\.time\\.(Clock#.*|.*#now)",
            "java\\.(util\\.(Random|Date|Timer|UUID)|security\\.SecureRandom)#.*",
            "java\\.util\\..*#(parallel|parallelStream)"));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            schemas     |
            engine      | schemas
            formats     | schemas engine
            plumbing    | schemas engine
            projections | schemas engine plumbing
            processor   | schemas engine plumbing projections
            replay      | schemas engine formats
            archive     | schemas engine formats plumbing projections replay
            client      | schemas
            embedded    | schemas
            server      | schemas engine formats plumbing projections replay archive
            cli         | schemas engine formats plumbing projections processor replay archive client server embedded
            """)
    void aModuleUsesOnlyThoseBelowIt(String module, String mayUse) {
        Set<String> allowed = Set.of((module + " " + (mayUse == null ? "" : mayUse)).split(" "));
        noClasses()
                .that()
                .resideInAPackage("effectledger." + module + "..")
                .should()
                .dependOnClassesThat(describe("belong to a module other than " + allowed, used -> {
                    String[] path = used.getPackageName().split("\\.", 3);
                    return path[0].equals("effectledger") && !allowed.contains(path[1]);
                }))
                .check(PRODUCT);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            org.apache.kafka         | schemas plumbing projections processor archive client server embedded teststack cli
            org.apache.kafka.streams | plumbing projections processor server cli
            kafka                    | embedded
            org.rocksdb              | plumbing
            org.duckdb               | replay
            software.amazon          | archive
            io.javalin               | server
            picocli                  | cli
            """)
    void aLibraryStaysInItsModules(String library, String modules) {
        noClasses()
                .that()
                .resideOutsideOfPackages(Arrays.stream(modules.split(" "))
                        .map(module -> "effectledger." + module + "..")
                        .toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(PRODUCT);
    }

    /** The engine's released types hand on to its inner packages, which throw and return some of them. */
    @Test
    void noPackageDependsOnItselfThroughOthers() {
        slices().matching("effectledger.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("effectledger.engine"), alwaysTrue())
                .check(PRODUCT);
    }

    @Test
    void eachPackageIsSmallAndHasAPackageInfo() {
        Map<String, List<String>> files = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.isAnnotatedWith(AvroGenerated.class))
                .collect(Collectors.groupingBy(
                        JavaClass::getPackageName, Collectors.mapping(JavaClass::getSimpleName, Collectors.toList())));
        assertThat(files)
                .isNotEmpty()
                .allSatisfy((name, inIt) ->
                        assertThat(inIt).as(name).hasSizeLessThanOrEqualTo(30).contains("package-info"));
    }

    /** A rebuild knows more, since it also restores the applications that run beside the processor. */
    @Test
    void eachProjectionStandsAloneAndTheProcessorKnowsOnlyTheirList() {
        slices().matching("effectledger.projections.(*)")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(alwaysTrue(), resideInAPackage("effectledger.projections.api"))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("effectledger.processor..")
                .and()
                .resideOutsideOfPackage("effectledger.processor.rebuild")
                .should()
                .dependOnClassesThat(describe("belong to one projection", used -> used.getPackageName()
                        .matches("effectledger\\.projections\\.(?!api).+")))
                .check(PRODUCT);
    }

    /** A copy that was made with one would lose the fields appended since, and the compiler would not say so. */
    @Test
    void aRecordsReleasedConstructorIsOnlyForOtherPrograms() {
        noClasses()
                .should()
                .callConstructorWhere(describe("it leaves out appended fields", ArchitectureTest::leavesOutFields))
                .check(PRODUCT);
    }

    private static boolean leavesOutFields(JavaConstructorCall call) {
        int given = call.getTarget().getRawParameterTypes().size();
        return given > 0
                && call.getTargetOwner().isAssignableTo(BinaryRecord.class)
                && call.getTargetOwner().getConstructors().stream()
                        .anyMatch(other -> other.getParameters().size() > given);
    }

    @Test
    void aQuestionToAFightNeedsNothingOfTheServer() {
        noClasses()
                .that()
                .resideInAnyPackage("effectledger.cli.fight", "effectledger.cli.print")
                .or()
                .haveNameMatching(".*\\.(Fight|State|Events|Explain|Report|Verify|WhatIf)Command")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("effectledger.server..")
                .check(PRODUCT);
    }

    @Test
    void theEngineNeedsOnlyTheJdkAndTheGeneratedClasses() {
        classes()
                .that()
                .resideInAPackage("effectledger.engine..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "effectledger.engine..",
                        "effectledger.schemas",
                        "effectledger.schemas.binary",
                        "org.apache.avro..",
                        "org.jspecify..",
                        "java..",
                        "")
                .check(PRODUCT);
    }

    @Test
    void theEngineHasNoClockChanceInputOutputOrThreads() {
        purityOf("effectledger.engine..").check(PRODUCT);
    }

    @Test
    void thePurityRuleWouldNotice() {
        assertThat(purityOf("effectledger.embedded..").evaluate(PRODUCT).hasViolation())
                .isTrue();
    }

    private static ArchRule purityOf(String packages) {
        return noClasses()
                .that()
                .resideInAPackage(packages)
                .should()
                .accessTargetWhere(describe("it is impure", ArchitectureTest::isImpure));
    }

    private static boolean isImpure(JavaAccess<?> access) {
        return IMPURE.matcher(access.getTargetOwner().getName() + "#" + access.getName())
                .matches();
    }
}
