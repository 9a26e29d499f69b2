package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.project.LeftOut;
import java.util.List;

/**
 * What an import wrote, and what it could not.
 *
 * @param assets how many files were looked at
 * @param effects how many came in: {@code whole} and {@code inPart} together
 * @param notAtAll the effects that did not. A file that cannot be read may be one more.
 * @param gameClasses the C++ parents and the components for whose sake effects are unchecked
 * @param sharedAttributes the names that several sets have, and that the plug-in's settings do not list
 * @param forHealth lines for the additions that would make health checked; none once it is
 */
public record ImportedProject(
        String rules,
        String additions,
        long assets,
        int effects,
        int whole,
        int inPart,
        int notAtAll,
        int abilities,
        int attributes,
        int curves,
        int tags,
        List<LeftOut> leftOut,
        List<String> gameClasses,
        List<String> sharedAttributes,
        List<String> forHealth) {}
