package io.github.nifiqvd.core.store;

import io.github.nifiqvd.core.table.Field;
import java.util.List;

/**
 * What a target's headers say.
 *
 * @param fields those that carry the watermark: of the segment that we wrote last, or of all segments of a script's
 * @param consistent false if the segments are not the ones that the watermark was written for
 */
public record TargetState(boolean exists, List<Field> fields, boolean consistent) {}
