package io.github.nifiqvd.viewer;

import java.io.Writer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a page in which text can only ever be text. */
final class Html {

    private static final int LONGEST_TEXT = 400;

    /** NiFi adds its own styles to the frame, for its colours. They also reset headings, unless outranked. */
    private static final String STYLE = """
            html body { margin: 12px 16px; font: 13px/1.5 system-ui, sans-serif; }
            body h1 { margin: 0; font-size: 20px; font-weight: bold; }
            body h2 { margin: 20px 0 6px; font-size: 15px; font-weight: bold; }
            body p { margin: 4px 0; }
            table { border-collapse: collapse; }
            th, td { padding: 3px 12px; border-bottom: 1px solid #8883; text-align: left; white-space: pre; }
            th { background: #4682b42a; }
            .wrapped { white-space: normal; }
            .number { text-align: right; font-variant-numeric: tabular-nums; }
            .null { opacity: 0.55; font-style: italic; }
            .error { margin-top: 16px; padding: 8px 12px; border-left: 4px solid #ba554a; background: #ba554a22; }
            """;

    private final XMLStreamWriter xml;

    Html(Writer out, String title) throws XMLStreamException {
        xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
        xml.writeDTD("<!DOCTYPE html>");
        open("html");
        xml.writeAttribute("lang", "en");
        open("head").text("title", title).open("style");
        xml.writeCharacters(STYLE);
        close().close().open("body");
    }

    Html open(String element) throws XMLStreamException {
        xml.writeStartElement(element);
        return this;
    }

    Html close() throws XMLStreamException {
        xml.writeEndElement();
        return this;
    }

    Html text(String element, String text) throws XMLStreamException {
        return text(element, "", text);
    }

    Html text(String element, String style, String text) throws XMLStreamException {
        open(element);
        if (!style.isEmpty()) {
            xml.writeAttribute("class", style);
        }
        xml.writeCharacters(shorten(text));
        return close();
    }

    static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT - 1)) + "…";
    }

    void finish() throws XMLStreamException {
        xml.writeEndDocument();
        xml.flush();
    }
}
