package io.github.nifiqvd.services;

import io.github.nifiqvd.core.watermark.WatermarkPolicy;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.controller.ControllerService;

@Tags({"qvd", "qlik", "watermark"})
@CapabilityDescription("Says how the processors of one load read and stamp the watermark of a QVD.")
public interface WatermarkService extends ControllerService {
    WatermarkPolicy getPolicy();
}
