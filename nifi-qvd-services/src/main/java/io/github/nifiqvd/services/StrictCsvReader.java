package io.github.nifiqvd.services;

import io.github.nifiqvd.services.csv.CsvDialect;
import io.github.nifiqvd.services.csv.CsvRecords;
import io.github.nifiqvd.services.csv.TotalsAndUnits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;

@Tags({"csv", "qvd", "qlik", "record", "reader", "text"})
@CapabilityDescription("""
        Reads CSV with every value as text, and refuses a file whose rows do not fit its header instead of dropping \
        cells. Made to feed a QvdRecordSetWriter with Interpret Text, which finds the numbers and dates.""")
public class StrictCsvReader extends AbstractControllerService implements RecordReaderFactory {
    static final PropertyDescriptor SEPARATOR = new PropertyDescriptor.Builder()
            .name("Separator")
            .description("The character between cells. Write \\t for a tab, and None for files with one column.")
            .required(true)
            .defaultValue(",")
            .addValidator(StandardValidators.createRegexMatchingValidator(Pattern.compile("[^\"\r\n]|\\\\t|None")))
            .build();

    static final PropertyDescriptor CHARACTER_SET = new PropertyDescriptor.Builder()
            .name("Character Set")
            .description("The encoding of the files, such as UTF-8, windows-1252 or UTF-16.")
            .required(true)
            .defaultValue("UTF-8")
            .addValidator(StandardValidators.CHARACTER_SET_VALIDATOR)
            .build();

    static final PropertyDescriptor LINES_BEFORE_HEADER = new PropertyDescriptor.Builder()
            .name("Lines Before Header")
            .description("How many lines of titles or notes stand above the column names.")
            .required(true)
            .defaultValue("0")
            .addValidator(StandardValidators.NON_NEGATIVE_INTEGER_VALIDATOR)
            .build();

    static final PropertyDescriptor TOTALS_AND_UNITS = new PropertyDescriptor.Builder()
            .name("Totals and Units")
            .description("""
                    What becomes of a last line that has a word such as Total and then only numbers, and of a first \
                    line that has only units such as kg above the numbers.""")
            .required(true)
            .allowableValues(
                    Descriptors.choice("Refuse", "The file fails, naming the line."),
                    Descriptors.choice("Skip", "The line is left out, as is a real row that looks like one."),
                    Descriptors.choice("Keep", "The line is a row like any other."))
            .defaultValue("Refuse")
            .build();

    private static final List<PropertyDescriptor> PROPERTIES =
            List.of(SEPARATOR, CHARACTER_SET, LINES_BEFORE_HEADER, TOTALS_AND_UNITS);

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    public RecordReader createRecordReader(
            Map<String, String> variables, InputStream in, long inputLength, ComponentLog logger)
            throws IOException, MalformedRecordException {
        return new CsvRecords(
                in,
                new CsvDialect(
                        CsvDialect.separatorNamed(getProperty(SEPARATOR).getValue()),
                        Charset.forName(getProperty(CHARACTER_SET).getValue()),
                        getProperty(LINES_BEFORE_HEADER).asInteger(),
                        Descriptors.constant(getConfigurationContext(), TOTALS_AND_UNITS, TotalsAndUnits.class)));
    }
}
