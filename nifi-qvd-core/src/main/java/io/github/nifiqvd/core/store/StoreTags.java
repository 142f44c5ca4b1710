package io.github.nifiqvd.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.table.Field;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The field tags by which a target remembers its own writes. They are stored data, so each has a version, 1, after its
 * first word.
 */
final class StoreTags {
    /** Then a hash for each of the latest change sets that had no window. */
    private static final String LOADS = "NifiLoads_1_";
    /** Then a random number, new whenever the segment is written. */
    private static final String VERSION = "NifiSegment_1_";
    /** On the segment written last: a count of the merges, and a digest of every segment's name and version. */
    private static final String SEAL = "NifiSeal_1_";

    private static final Pattern SEAL_PARTS = Pattern.compile("([0-9]{1,18})_(\\w+)");
    /** Ours and the Delta Tags, which describe one write of one file and must not be copied to others. */
    private static final Pattern BOOKKEEPING = Pattern.compile("Nifi(?:Loads|Segment|Seal|Delta)_\\w+|\\w+_[0-9]{14}");

    private static final int LOADS_REMEMBERED = 64;
    private static final int HASH_BYTES = 8;

    private StoreTags() {}

    record Seal(long generation, String digest) {}

    static boolean hasLoad(List<Field> fields, String loadId) {
        return loads(fields).contains(hash(loadId));
    }

    static List<Field> withLoad(List<Field> fields, String loadId) {
        List<String> loads = Stream.concat(Stream.of(hash(loadId)), loads(fields).stream())
                .limit(LOADS_REMEMBERED)
                .toList();
        return with(fields, LOADS, String.join("_", loads));
    }

    static Optional<String> version(List<Field> fields) {
        return find(fields, VERSION);
    }

    static List<Field> withNewVersion(List<Field> fields) {
        return with(
                without(fields, tag -> tag.startsWith(SEAL)),
                VERSION,
                hash(UUID.randomUUID().toString()));
    }

    static Optional<Seal> seal(List<Field> fields) {
        return find(fields, SEAL)
                .map(SEAL_PARTS::matcher)
                .filter(Matcher::matches)
                .map(parts -> new Seal(Long.parseLong(parts.group(1)), parts.group(2)));
    }

    static List<Field> withSeal(List<Field> fields, Seal seal) {
        return with(fields, SEAL, seal.generation() + "_" + seal.digest());
    }

    static List<Field> withoutBookkeeping(List<Field> fields) {
        return without(fields, BOOKKEEPING.asMatchPredicate());
    }

    /** Replaces the fields' watermark with that of another segment. */
    static List<Field> withWatermarkOf(List<Field> fields, List<Field> others) {
        Predicate<String> isWatermark = BOOKKEEPING
                .asMatchPredicate()
                .and(tag -> Stream.of(LOADS, VERSION, SEAL).noneMatch(tag::startsWith));
        return without(fields, isWatermark).stream()
                .map(field -> field.withTags(Stream.concat(
                                field.tags().stream(),
                                others.stream()
                                        .filter(other -> other.name().equals(field.name()))
                                        .flatMap(other -> other.tags().stream().filter(isWatermark)))
                        .toList()))
                .toList();
    }

    static String hash(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    private static List<String> loads(List<Field> fields) {
        return find(fields, LOADS).map(hashes -> List.of(hashes.split("_"))).orElse(List.of());
    }

    private static Optional<String> find(List<Field> fields, String prefix) {
        return fields.stream()
                .flatMap(field -> field.tags().stream())
                .filter(tag -> tag.startsWith(prefix))
                .map(tag -> tag.substring(prefix.length()))
                .findFirst();
    }

    private static List<Field> with(List<Field> fields, String prefix, String rest) {
        List<Field> tagged = new ArrayList<>(without(fields, tag -> tag.startsWith(prefix)));
        Field first = tagged.getFirst();
        tagged.set(
                0,
                first.withTags(Stream.concat(first.tags().stream(), Stream.of(prefix + rest))
                        .toList()));
        return tagged;
    }

    private static List<Field> without(List<Field> fields, Predicate<String> unwanted) {
        return fields.stream()
                .map(field -> field.withTags(
                        field.tags().stream().filter(unwanted.negate()).toList()))
                .toList();
    }
}
