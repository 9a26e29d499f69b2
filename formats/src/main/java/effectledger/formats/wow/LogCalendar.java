package effectledger.formats.wow;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times of a log, in order. Where they have no year, it keeps them running over the year's odd nights. */
final class LogCalendar {
    /** Milliseconds are always three digits. The UTC offset in hours follows them, with no plus sign. */
    static final Pattern FORM = Pattern.compile("\\s*+(\\d\\d?)/(\\d\\d?)(?:/(\\d{4}))? (\\d\\d?):(\\d\\d):(\\d\\d)"
            + "\\.(\\d{3})([+-]?\\d\\d?(?:\\.\\d\\d?)?)?[ \\t]+");

    private static final int A_LEAP_YEAR = 2000;
    private static final int ITS_DAYS = 366;
    private static final LocalDate BEFORE_LEAP_DAY = LocalDate.of(A_LEAP_YEAR, 2, 28);
    private static final LocalDate AFTER_LEAP_DAY = LocalDate.of(A_LEAP_YEAR, 3, 1);

    private @Nullable LocalDate lastDay;
    private long daysAhead;

    /** From a match of {@link #FORM}. */
    LogTime read(Matcher parts) {
        boolean dated = parts.group(3) != null;
        double offsetHours = parts.group(8) == null ? 0 : Double.parseDouble(parts.group(8));
        try {
            LocalDateTime local = LocalDateTime.of(
                    dated ? number(parts, 3) : A_LEAP_YEAR,
                    number(parts, 1),
                    number(parts, 2),
                    number(parts, 4),
                    number(parts, 5),
                    number(parts, 6),
                    number(parts, 7) * 1_000_000);
            long millis = local.toInstant(ZoneOffset.ofTotalSeconds((int) (offsetHours * 3600)))
                    .toEpochMilli();
            return new LogTime(local, dated ? millis : millis + turnTo(local.toLocalDate()), dated);
        } catch (DateTimeException e) {
            throw new UnreadableLine("its time is not a month/day and a time of day");
        }
    }

    /** How many milliseconds the day lies after its namesake in {@link #A_LEAP_YEAR}. */
    private long turnTo(LocalDate day) {
        if (lastDay != null) {
            daysAhead += daysMissed(lastDay, day) - daysMissed(day, lastDay);
        }
        lastDay = day;
        return Duration.ofDays(daysAhead).toMillis();
    }

    private static int daysMissed(LocalDate from, LocalDate to) {
        if (from.getDayOfYear() - to.getDayOfYear() > ITS_DAYS / 2) {
            return ITS_DAYS;
        }
        return from.equals(BEFORE_LEAP_DAY) && to.equals(AFTER_LEAP_DAY) ? -1 : 0;
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }
}
