package effectledger.archive.archiving;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.HistoryHead;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchUploadTest {
    @Test
    void aMatchWhoseArrivalsWereNotKeptCountsAsEndingWhenItIsArchived() {
        long before = System.currentTimeMillis();
        HistoryHead head = new HistoryHead();
        head.setLastArrivedAt(1_000L);
        assertThat(MatchUpload.lastArrival(head)).isGreaterThanOrEqualTo(before);

        head.setArrivedAt(500L);
        assertThat(MatchUpload.lastArrival(head)).isEqualTo(1_000);
    }

    @Test
    void aMatchThatNeverEndsKeepsFewPartsAndWritesEachEventOnlyAFewTimes() {
        int rounds = 10_000;
        List<ArchivedFile> files = List.of();
        long written = 0;
        for (long lastSeq = 1; lastSeq <= rounds; lastSeq++) {
            files = new ArrayList<>(MatchUpload.kept(files, lastSeq));
            long firstSeq = files.isEmpty() ? 1 : files.get(files.size() - 1).getLastSeq() + 1;
            files.add(new ArchivedFile("", 0L, Chain.ORIGIN, firstSeq, lastSeq, Chain.ORIGIN));
            written += lastSeq - firstSeq + 1;
            assertThat(files).hasSizeLessThanOrEqualTo(16);
        }
        assertThat(written).isLessThan(10L * rounds);
    }
}
