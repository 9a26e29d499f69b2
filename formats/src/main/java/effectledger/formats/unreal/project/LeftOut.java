package effectledger.formats.unreal.project;

import effectledger.formats.source.Wording;

/**
 * Something of a project that the rules lack, or do not check.
 *
 * @param kind {@code file}, {@code effect}, {@code ability}, {@code curve}, {@code attribute} or {@code tag}
 * @param file where it is, from the project's folder
 * @param partly whether the rest of the thing came in
 */
public record LeftOut(String kind, String name, String file, boolean partly, String reason) {
    public LeftOut {
        name = Wording.printable(name);
        file = Wording.printable(file);
        reason = Wording.printable(reason);
    }

    public static LeftOut file(String file, String reason) {
        return new LeftOut("file", file, file, false, reason);
    }
}
