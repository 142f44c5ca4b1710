package io.github.nifiqvd.core.watermark;

import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What one run tells the next about rows or values that the QVD may lack. Keys are a small sample of hashes.
 *
 * @param due whether the next run must read in full
 * @param suspects live keys that the QVD lacked; most were only inserted after the change set was read
 * @param excused live keys that even a full read did not bring, and that therefore cause no other
 */
public record Repair(boolean due, Set<Long> suspects, Set<Long> excused) {
    public static final Repair NONE = new Repair(false, Set.of(), Set.of());

    public Repair afterPartialRead(Set<Long> missing, boolean fieldsAdded) {
        boolean stillMissing = !Collections.disjoint(missing, suspects);
        return split(due || fieldsAdded || stillMissing, missing, excused::contains);
    }

    /** Only a read made for the suspects excuses them: any other may be older than they are. */
    public Repair afterFullRead(Set<Long> missing, Start.Full reason) {
        boolean sought = reason == Start.Full.REPAIR;
        return split(false, missing, key -> excused.contains(key) || (sought && suspects.contains(key)));
    }

    public Repair nowDue() {
        return new Repair(true, suspects, excused);
    }

    /** Whether this must be stored even though no row changed. */
    public boolean addsTo(Repair stored) {
        return (due && !stored.due) || !stored.suspects.containsAll(suspects);
    }

    private static Repair split(boolean due, Set<Long> missing, Predicate<Long> isExcused) {
        var keys = missing.stream().collect(Collectors.partitioningBy(isExcused, Collectors.toUnmodifiableSet()));
        return new Repair(due, keys.getOrDefault(false, Set.of()), keys.getOrDefault(true, Set.of()));
    }
}
