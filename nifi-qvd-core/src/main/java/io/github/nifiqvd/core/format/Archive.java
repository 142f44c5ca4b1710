package io.github.nifiqvd.core.format;

/** What is wrapped around a QVD. This is not Qlik's internal compression. */
public enum Archive {
    NONE,
    ZIP,
    GZIP;

    /** What a new file of this name should be wrapped in. */
    public static Archive ofFileName(String name) {
        return name.matches("(?is).*\\.zip") ? ZIP : name.matches("(?is).*\\.gz(ip)?") ? GZIP : NONE;
    }
}
