package io.github.nifiqvd.services;

import static io.github.nifiqvd.services.QvdServices.enable;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.nifiqvd.core.watermark.DeltaTags;
import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import java.time.Duration;
import java.time.ZoneId;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaTagStateServiceTest {
    @Test
    void emptyPropertiesMeanTheDefaults() {
        assertThat(enable(new DeltaTagStateService(), "Time Zone", "", "Tag Field", "")
                        .getPolicy())
                .isEqualTo(WatermarkPolicy.DEFAULT);
    }

    @Test
    void everyPropertyReachesThePolicy() {
        DeltaTagStateService service = enable(
                new DeltaTagStateService(),
                "Buffer Time",
                "2 hours",
                "Buffer Count",
                "5",
                "Time Zone",
                "Europe/Oslo",
                "Tag Field",
                "Id",
                "Last Checked Tag",
                "Seen",
                "Last Updated Tag",
                "Newest");
        assertThat(service.getPolicy())
                .isEqualTo(new WatermarkPolicy(
                        new DeltaTags("Seen", "Newest", "Id"), Duration.ofHours(2), 5, ZoneId.of("Europe/Oslo")));
    }

    @ParameterizedTest
    @CsvSource({
        "Time Zone, Oslo",
        "Buffer Count, -1",
        "Last Checked Tag, LastUpdated",
        "Last Checked Tag, NifiDelta",
        "Last Checked Tag, NifiSeal_1",
        "Last Updated Tag, a<b"
    })
    void refusesWhatCannotWork(String property, String value) throws Exception {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        DeltaTagStateService service = new DeltaTagStateService();
        runner.addControllerService("tags", service);
        runner.setProperty(service, property, value);
        runner.assertNotValid(service);
    }
}
