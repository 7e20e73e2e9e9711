package clocktower.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The direction of dependencies. It is tested here because this module sees all that is shipped. */
class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("clocktower");

    private static final DescribedPredicate<JavaClass> CORE = resideInAnyPackage("clocktower..")
            .and(DescribedPredicate.not(resideInAnyPackage(
                    "clocktower.formats..", "clocktower.service..", "clocktower.web..", "clocktower.cli..")));

    @Test
    void modulesDependOnlyTowardsTheCore() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy(CORE)
                .layer("formats")
                .definedBy("clocktower.formats..")
                .layer("service")
                .definedBy("clocktower.service..")
                .layer("web")
                .definedBy("clocktower.web..")
                .layer("cli")
                .definedBy("clocktower.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("formats")
                .mayOnlyAccessLayers("core")
                .whereLayer("service")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("web")
                .mayOnlyAccessLayers("core", "formats", "service")
                .check(ALL);
    }

    @Test
    void eachModuleKeepsItsInternalsToItself() {
        // But for one thing: the parser folds constants with the core's evaluator, so that the two cannot disagree.
        classes()
                .that()
                .resideInAPackage("clocktower.internal.semantics..")
                .should()
                .onlyHaveDependentClassesThat(CORE.or(resideInAnyPackage("clocktower.formats..")))
                .check(ALL);
        classes()
                .that()
                .resideInAPackage("clocktower.internal..")
                .and()
                .resideOutsideOfPackage("clocktower.internal.semantics..")
                .should()
                .onlyHaveDependentClassesThat(CORE)
                .check(ALL);
        classes()
                .that()
                .resideInAPackage("clocktower.formats..internal..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage("clocktower.formats..")
                .check(ALL);
    }

    @Test
    void noInternalTypeShowsInTheApi() {
        DescribedPredicate<JavaClass> internal = resideInAnyPackage("clocktower..internal..");
        List<String> leaks = ALL.that(DescribedPredicate.not(internal)).stream()
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(internal))
                .map(JavaMember::getFullName)
                .filter(name -> !name.startsWith("clocktower.cli.")) // a program, not a library
                .toList();
        assertThat(leaks).isEmpty();
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("clocktower.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void theCoreDoesNoInputOrOutput() {
        noClasses()
                .that(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.net..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.(\\w*File\\w*|PrintStream|Console)")
                .check(ALL);
    }

    /** A browser build compiles all else, and has neither threads nor these classes. */
    @Test
    void theEngineGetsItsThreadsFromTheBudgetAlone() {
        noClasses()
                .that(CORE.and(DescribedPredicate.not(JavaClass.Predicates.simpleName("ThreadWorkers"))))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        ".*\\.(VarHandle|MethodHandles|CompletableFuture|ReentrantLock|ConcurrentLinkedQueue|AtomicReferenceArray|SplittableRandom|ClassLoader|Spliterators.*)")
                .orShould()
                .callMethod(Thread.class, "start")
                .check(ALL);
    }

    @Test
    void theServiceKnowsNoCarrier() {
        noClasses()
                .that()
                .resideInAPackage("clocktower.service..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.sun..", "java.net..", "java.lang.reflect..")
                .check(ALL);
    }

    @Test
    void noNameMeansTwoClassesInTheCore() {
        assertThat(ALL.that(CORE).stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void commandsUseTheTerminalsStreamsOnly() {
        noClasses()
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(ALL);
    }
}
