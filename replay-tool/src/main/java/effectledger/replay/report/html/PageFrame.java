package effectledger.replay.report.html;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;
import static java.nio.charset.StandardCharsets.UTF_8;
import effectledger.engine.Chain;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.replay.report.Figure;
import effectledger.replay.report.Report;
import effectledger.replay.report.Report.RefusalCount;
import j2html.tags.DomContent;
import j2html.tags.specialized.ATag;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** What every page has around its body. A page has no script and loads nothing, and its policy forbids both. */
final class PageFrame {
    private PageFrame() {}

    static String around(String title, DomContent... body) {
        String css = stylesheet();
        return document(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().attr("http-equiv", "Content-Security-Policy").withContent(policy(css)),
                                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                title(title),
                                style(rawHtml(css))),
                        body(body))
                .withLang("en"));
    }

    private static String stylesheet() {
        try {
            // A browser turns line ends into line feeds before it hashes, and a checkout may have changed them.
            return IOUtils.resourceToString("/effectledger/replay/report/page.css", UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String policy(String css) {
        byte[] digest = Chain.sha256().digest(css.getBytes(UTF_8));
        return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-"
                + Base64.getEncoder().encodeToString(digest) + "'";
    }
}
