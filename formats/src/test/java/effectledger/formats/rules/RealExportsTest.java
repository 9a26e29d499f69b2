package effectledger.formats.rules;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.CurveKey;
import effectledger.schemas.CurveRule;
import effectledger.schemas.Rules;
import effectledger.testkit.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exports of real Unreal projects. */
class RealExportsTest {
    @TempDir
    Path folder;

    private Rules including(String kind, String file) throws IOException {
        String text = "aggregation: unreal\ninclude: [{" + kind + ": '" + RealData.unrealExport(file) + "'}]";
        LoadedRules loaded = RulesReader.read(Files.writeString(folder.resolve("r.yaml"), text));
        assertThat(loaded.warnings()).isEmpty();
        return loaded.rules();
    }

    @ParameterizedTest
    @CsvSource({
        "narxim_Attributes_Player.csv, 8, Player.MaxHealth, 2, 150",
        "narxim_CRL_Attributes.csv, 4, Player.Ability.Dash.Cooldown, 0, 1.5",
        "rpgzelda_StartingStats.csv, 8, PlayerMoveSpeed, 1, 600"
    })
    void aCurveTableLoads(String file, int rows, String curve, float x, float y) throws IOException {
        assertThat(including("curves", file).getCurves())
                .hasSize(rows)
                .filteredOn(each -> each.getName().equals(curve))
                .flatExtracting(CurveRule::getKeys)
                .contains(new CurveKey(x, y));
    }

    @ParameterizedTest
    @CsvSource({
        "bohdon_DefaultGameplayTags.ini, Ability.Action.Dash",
        "gasdocumentation_DefaultGameplayTags.ini, Ability.Jump",
        "gasshooter_DefaultGameplayTags.ini, Ability.Revive",
        "narxim_DefaultGameplayTags.ini, Ability.Sprint.Active"
    })
    void aTagListLoads(String file, String tag) throws IOException {
        List<String> tags = including("tags", file).getTags();

        int listed = Files.readString(RealData.unrealExport(file)).split("GameplayTagList=", -1).length - 1;
        assertThat(tags).hasSize(listed).contains(tag);
    }
}
