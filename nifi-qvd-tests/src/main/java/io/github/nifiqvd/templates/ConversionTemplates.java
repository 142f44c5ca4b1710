package io.github.nifiqvd.templates;

import static io.github.nifiqvd.templates.Component.Bundle.RECORDS;
import static io.github.nifiqvd.templates.Steps.fetch;
import static io.github.nifiqvd.templates.Steps.qvdProcessor;
import static io.github.nifiqvd.templates.Steps.qvdService;
import static io.github.nifiqvd.templates.Steps.standardProcessor;

import java.util.List;

/** The templates that turn each file of a folder into another format. */
final class ConversionTemplates {
    private static final Parameter INPUT_FOLDER = Parameter.of(
            "Input Folder",
            "The folder to watch. Its files are only read. On a cluster, every node must see it at this path.");
    private static final Parameter OUTPUT_FOLDER = Parameter.of(
            "Output Folder",
            "Where results go, each named after its input. A file of that name is replaced, in one step.");
    private static final Parameter MINIMUM_FILE_AGE = Parameter.of(
                    "Minimum File Age",
                    "How long a file must have been left alone, so that one that is still being written is not read.")
            .withDefault("10 sec");
    private static final Parameter SEPARATOR = Parameter.of(
                    "Separator", "The character between cells. Write \\t for a tab.")
            .withDefault(",");

    private ConversionTemplates() {}

    static List<Template> all() {
        return List.of(csvToQvd(), qvdToCsv(), qvdToParquet(), parquetToQvd());
    }

    private static Template csvToQvd() {
        Component reader = qvdService("StrictCsvReader")
                .with(
                        "Separator",
                        Parameter.of(
                                        "Separator",
                                        "The character between cells. Write \\t for a tab, and None for files with one column.")
                                .withDefault(","))
                .with(
                        "Character Set",
                        Parameter.of(
                                        "Character Set",
                                        "The encoding of the files, such as UTF-8, windows-1252 or UTF-16.")
                                .withDefault("UTF-8"))
                .with(
                        "Lines Before Header",
                        Parameter.of(
                                        "Lines Before Header",
                                        "How many lines of titles or notes stand above the column names.")
                                .withDefault("0"))
                .with(
                        "Totals and Units",
                        Parameter.of(
                                        "Totals and Units",
                                        "Refuse, Skip or Keep a last line of totals and a first line of units.")
                                .withDefault("Refuse"));
        Component writer = qvdService("QvdRecordSetWriter")
                .with("Interpret Text", "true")
                .with(
                        "Decimal Separator",
                        Parameter.of("Decimal Separator", "The decimal mark: a point or a comma.")
                                .withDefault("."))
                .with(
                        "Thousands Separator",
                        Parameter.of(
                                "Thousands Separator",
                                "Optional. The character that groups digits, if the files have one."))
                .with(
                        "Text Date Patterns",
                        Parameter.of(
                                        "Text Date Patterns",
                                        "Qlik patterns of the dates and times in the files, one a line, such as DD.MM.YYYY.")
                                .withDefault("YYYY-MM-DD\nYYYY-MM-DD hh:mm:ss[.fff]\nYYYY-MM-DDThh:mm:ss[.fff]"))
                .with("Unmatched Text", "Fail")
                .with(
                        "Text Fields",
                        Parameter.of(
                                "Text Fields",
                                "Optional. Columns that stay text whatever they hold, separated by commas."));
        return conversion("csv-to-qvd", """
                Use it to turn CSV files into QVDs with real numbers and dates. Codes such as 007, long ids and every \
                decimal digit are kept. A file whose rows do not fit its header is refused.""", "csv", convertRecord("Convert to QVD", reader, writer), "qvd");
    }

    private static Template qvdToCsv() {
        // As text, values bypass the CSV writer's own formats: epoch milliseconds and exponents.
        Component reader = qvdService("QvdRecordReader").with("All Fields Are Strings", "true");
        Component writer = new Component(RECORDS, "org.apache.nifi.csv.CSVRecordSetWriter", "CSVRecordSetWriter")
                .with("Value Separator", SEPARATOR)
                .with("Escape Character", "")
                .with("Trim Fields", "false");
        return conversion("qvd-to-csv", """
                Use it to turn QVDs into UTF-8 CSV files, with ISO dates and with numbers written out in full.""", "qvd", convertRecord("Convert to CSV", reader, writer), "csv");
    }

    private static Template qvdToParquet() {
        return conversion(
                "qvd-to-parquet", """
                Use it to turn QVDs into Parquet files with typed columns. It needs no Hadoop and no Parquet NAR.""", "qvd", qvdProcessor("ConvertQvdToParquet", "Convert to Parquet"), "parquet");
    }

    private static Template parquetToQvd() {
        return conversion(
                "parquet-to-qvd", """
                Use it to turn Parquet files into QVDs. It needs no Hadoop and no Parquet NAR.""", "parquet", qvdProcessor("ConvertParquetToQvd", "Convert to QVD"), "qvd");
    }

    private static Component convertRecord(String name, Component reader, Component writer) {
        return standardProcessor("ConvertRecord", name)
                .with("Record Reader", reader)
                .with("Record Writer", writer);
    }

    private static Template conversion(String name, String purpose, String from, Component converter, String to) {
        Component list = qvdProcessor("ListChangedFiles", "List new and changed files")
                .with("Input Directory", INPUT_FOLDER)
                .with(
                        "File Filter",
                        Parameter.of("File Filter", "A regular expression for the names of the files to convert.")
                                .withDefault("(?i)[^.].*\\." + from))
                .with("Minimum File Age", MINIMUM_FILE_AGE);
        // PutFile would delete the previous result before it writes the new one.
        Component store = qvdProcessor("PutFileAtomically", "Store the result")
                .with("File Path", "%s/${filename:substringBeforeLast('.')}." + to, OUTPUT_FOLDER);
        return new Template(
                name,
                purpose + "\n\nEach new or changed file is converted once. Inputs stay where they are.",
                Steps.schedule("10 sec"),
                Step.of(list, "success"),
                fetch(standardProcessor("FetchFile", "Read the file")),
                Step.of(converter, "success").failing("failure"),
                Step.of(store, "success").retrying("failure"));
    }
}
