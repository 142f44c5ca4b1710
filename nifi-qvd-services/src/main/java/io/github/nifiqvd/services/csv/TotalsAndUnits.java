package io.github.nifiqvd.services.csv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What becomes of a last line of totals and a first line of units. Both fit the header, and a real row can look just
 * like them, so only the user can have them skipped.
 */
public enum TotalsAndUnits {
    REFUSE,
    SKIP,
    KEEP;

    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)(grand |sub-? ?)?(totals?|sum|summe|gesamt(summe|ergebnis)?|totalt|(total)?summa|(eind)?totaal|totale"
                    + "|total g[eé]n[eé]ral|somme|suma|i alt|yhteensä|razem|итого|合計|合计|总计) ?:?");
    /** Signs, anything in brackets, and the commonest abbreviations. Any other word may well be a value. */
    private static final Pattern UNIT = Pattern.compile(
            "\\p{L}{0,2}\\p{Sc}|[%‰]|°[CF]?|\\[\\D+]|\\(\\D+\\)|[km]?g|[kcm]?m[²³]?|m?[ls]|t|h|min|pcs|[kM]Wh?|km/h|m/s"
                    + "|[kTM]?(EUR|USD|GBP|CHF|SEK|NOK|DKK)");

    /** A word such as Total, and after it nothing but amounts. */
    static boolean areTotals(List<String> cells) {
        int label = 0;
        while (label < cells.size() - 1 && cells.get(label).isEmpty()) {
            label++;
        }
        // Every row may be asked, and most are ruled out by one character.
        String word = cells.get(label);
        if (word.isEmpty()
                || !Character.isLetter(word.charAt(0))
                || !TOTAL.matcher(word).matches()) {
            return false;
        }
        List<String> rest =
                cells.stream().skip(label + 1L).filter(cell -> !cell.isEmpty()).toList();
        return !rest.isEmpty() && rest.stream().allMatch(TotalsAndUnits::isAmount);
    }

    /** Nothing but units, each above an amount. A dash says that a column has none. */
    static boolean areUnits(List<String> cells, List<String> below) {
        int[] filled = IntStream.range(0, cells.size())
                .filter(column ->
                        !cells.get(column).isEmpty() && !cells.get(column).equals("-"))
                .toArray();
        return filled.length > 0
                && IntStream.of(filled)
                        .allMatch(column -> UNIT.matcher(cells.get(column)).matches()
                                && column < below.size()
                                && isAmount(below.get(column)));
    }

    private static boolean isAmount(String cell) {
        return cell.chars().anyMatch(Character::isDigit) && cell.chars().noneMatch(Character::isLetter);
    }
}
