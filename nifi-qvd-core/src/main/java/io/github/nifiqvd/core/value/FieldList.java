package io.github.nifiqvd.core.value;

import io.github.nifiqvd.core.QvdException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Field names as a user lists them in a property. */
public final class FieldList {
    private static final Pattern ENTRY =
            Pattern.compile("\\s*+(?:(?:\\[([^]]*+)]|\"([^\"]*+)\")\\h*+(?:[,\\r\\n]|$)|([^,\\r\\n]++))");
    private static final int NAMES_IN_MESSAGE = 50;

    private FieldList() {}

    /** Names are parted by commas or lines. One that holds a comma goes in square brackets or quotes, as in Qlik. */
    public static List<String> parse(String list) {
        List<String> names = new ArrayList<>();
        for (Matcher entry = ENTRY.matcher(list); entry.find(); ) {
            String quoted = entry.group(1) != null ? entry.group(1) : entry.group(2);
            names.add(quoted != null ? quoted : entry.group(3).strip());
        }
        return List.copyOf(names);
    }

    /** The positions of the wanted names, in their order and once each; all positions if none is wanted. */
    public static int[] positions(List<String> wanted, List<String> names) {
        if (wanted.isEmpty()) {
            return IntStream.range(0, names.size()).toArray();
        }
        return wanted.stream().mapToInt(name -> require(name, names)).distinct().toArray();
    }

    /** An exact match, else the only one that differs in case or outer spaces alone, else -1. */
    public static int position(String wanted, List<String> names) {
        int exact = names.indexOf(wanted);
        if (exact >= 0) {
            return exact;
        }
        int[] near = IntStream.range(0, names.size())
                .filter(i -> names.get(i).strip().equalsIgnoreCase(wanted.strip()))
                .toArray();
        return near.length == 1 ? near[0] : -1;
    }

    private static int require(String wanted, List<String> names) {
        int position = position(wanted, names);
        if (position < 0) {
            String known = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_IN_MESSAGE)));
            throw new QvdException("The QVD has no field '" + wanted + "'. Choose from its own names: " + known
                    + (names.size() > NAMES_IN_MESSAGE ? " and others." : "."));
        }
        return position;
    }
}
