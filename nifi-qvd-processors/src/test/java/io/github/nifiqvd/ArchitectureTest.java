package io.github.nifiqvd;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    /** A package may use only those before it. */
    private static final List<String> ORDER = List.of(
            "core.storage",
            "core.symbol",
            "core.table",
            "core.format",
            "core.value",
            "core.parquet",
            "core.merge",
            "core.store",
            "core.watermark",
            "core.jdbc",
            "core.load",
            "services",
            "processors");

    private static final JavaClasses BUNDLE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("io.github.nifiqvd");

    @Test
    void dependenciesPointOneWay() {
        List<String> packages =
                ORDER.stream().map(name -> "io.github.nifiqvd." + name + "..").toList();
        for (int i = 0; i < packages.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages.subList(i + 1, packages.size()).toArray(String[]::new))
                    .check(BUNDLE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "..core.., org.apache.nifi..",
        "..core.merge.., java.nio.file..",
        "..core.merge.., ..core.format..",
        "..processors.., org.apache.parquet.."
    })
    void aPackageKnowsNothingOfWhatIsAnothersJob(String user, String used) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(BUNDLE);
    }
}
