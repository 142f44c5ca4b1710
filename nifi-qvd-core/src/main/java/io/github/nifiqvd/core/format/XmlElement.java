package io.github.nifiqvd.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.nifiqvd.core.Limits;
import io.github.nifiqvd.core.QvdException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The header's XML as a small tree, since writers disagree on the order of its elements. */
record XmlElement(String name, String text, List<XmlElement> children) {
    private static final int DEEPEST = 32;

    static XmlElement parse(InputStream utf8) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        // These limits also count each &amp; of a long load script. Without a DTD, nothing can expand.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new InputStreamReader(utf8, UTF_8.newDecoder()));
            xml.nextTag();
            return new Parser(xml).element(0);
        } catch (XMLStreamException e) {
            // The parser's own message may quote the lineage.
            throw QvdException.damaged(
                    "its header is not well-formed UTF-8 XML%s",
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNumber());
        }
    }

    /** An empty element if there is none. */
    XmlElement child(String childName) {
        for (XmlElement child : children) {
            if (child.name.equals(childName)) {
                return child;
            }
        }
        return new XmlElement("", "", List.of());
    }

    boolean isMissing() {
        return name.isEmpty();
    }

    String text(String childName) {
        return child(childName).text;
    }

    List<String> texts(String listName) {
        return child(listName).children.stream().map(XmlElement::text).toList();
    }

    private static final class Parser {
        private final XMLStreamReader xml;
        private int count;

        Parser(XMLStreamReader xml) {
            this.xml = xml;
        }

        XmlElement element(int depth) throws XMLStreamException {
            if (++count > Limits.HEADER_ELEMENTS || depth > DEEPEST) {
                throw QvdException.of(
                        "The QVD's header exceeds the limit of %,d elements, %d deep. Store it with fewer fields or tags.",
                        Limits.HEADER_ELEMENTS, DEEPEST);
            }
            String name = xml.getLocalName();
            StringBuilder text = new StringBuilder();
            List<XmlElement> children = new ArrayList<>();
            while (xml.next() != XMLStreamConstants.END_ELEMENT) {
                if (xml.isStartElement()) {
                    children.add(element(depth + 1));
                } else if (xml.isCharacters() && children.isEmpty()) {
                    text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                }
            }
            return children.isEmpty()
                    ? new XmlElement(name, text.toString(), List.of())
                    : new XmlElement(name, "", children);
        }
    }
}
