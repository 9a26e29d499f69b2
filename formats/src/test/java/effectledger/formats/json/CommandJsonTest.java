package effectledger.formats.json;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Command;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandJsonTest {
    private static Command parse(String fields) {
        return CommandJson.parse(json(fields));
    }

    private static String json(String fields) {
        return "{'match':'m','seq':1,%s}".formatted(fields).replace('\'', '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type':'start','rules':'r','seed':-9007199254740993,'timers':'reported','followUps':'ledger',"
                        + "'tolerance':0.25,'startedAt':'2025-03-01T18:30:00.125Z'",
                "'t':0,'type':'spawn','actor':'Pléayer','player':'p','level':3,'attributes':{'A':0.1,'B':-0.0},"
                        + "'tags':['b','a'],'meta':{'name':'<\\\\>'}",
                "'t':1.25,'type':'apply','target':'x','effect':'E','setByCaller':{'K':5},'duration':0.1,'stacks':2,"
                        + "'rolls':[0,0.9999999999999999]",
                "'type':'observe','actor':'x','attribute':'A','value':3.4028235E+38,'adopt':true,'base':1E-7"
            })
    void aCommandIsWrittenAsItWasRead(String fields) {
        assertThat(CommandJson.text(parse(fields))).isEqualTo(json(fields));
    }

    @Property(seed = "7", tries = 2000)
    void everyFloatSurvivesAsTheSameBits(@ForAll int bits) {
        float value = Float.intBitsToFloat(bits * 0x9E3779B1);
        Assume.that(Float.isFinite(value));
        Command command = parse("'type':'observe','actor':'x','attribute':'A','value':0");
        command.setValue(value);

        assertThat(CommandJson.parse(CommandJson.text(command)).getValue()).isEqualTo(Float.valueOf(value));
    }

    /** JDK 17 prints the last with a digit more than JDK 19 does. */
    @ParameterizedTest
    @CsvSource({"95, 95", "0.1, 0.1", "16777216, 16777216", "1.17549435E-38, 1.1754944E-38"})
    void floatsPrintAsTheirShortestDecimal(float value, String shown) {
        assertThat(Json.text(value)).isEqualTo(shown);
    }

    @Test
    void quotesLetterCaseAndNullsDoNotMatter() {
        assertThat(parse("'T':'1.50','Type':'APPLY','target':17,'effect':'E','source':null,'stacks':2.0,"
                        + "'SetByCaller':{'K':'5'},'meta':{'team':2}"))
                .isEqualTo(parse("'tMicros':1500000,'type':'apply','target':'17','effect':'E','stacks':2,"
                        + "'setByCaller':{'K':5},'meta':{'team':'2'}"));
    }

    @Test
    void aStartTimeIsIsoOrMilliseconds() {
        assertThat(parse("'type':'start','rules':'r','startedAt':'1970-01-01T02:00:01+02:00'"))
                .isEqualTo(parse("'type':'start','rules':'r','startedAt':1000"));
    }
}
