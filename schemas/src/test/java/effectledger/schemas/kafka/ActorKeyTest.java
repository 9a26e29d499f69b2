package effectledger.schemas.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class ActorKeyTest {
    @Example
    void onlyPercentAndSlashAreEncoded() {
        assertThat(new ActorKey("eu/7 é", "100%").encode()).isEqualTo("eu%2F7 é/100%25");
    }

    @Property(seed = "1")
    void anyIdsComeBackAsTheyWere(
            @ForAll @Chars({'%', '/', '2', '5', 'F'}) @StringLength(max = 8) String match,
            @ForAll @Chars({'%', '/', '2', '5', 'F'}) @StringLength(max = 8) String actor) {
        ActorKey key = new ActorKey(match, actor);
        assertThat(ActorKey.parse(key.encode())).isEqualTo(key);
    }

    @Example
    void aKeyWithoutExactlyOneSlashIsRefused() {
        assertThatThrownBy(() -> ActorKey.parse("m1")).hasMessageContaining("match/actor");
        assertThatThrownBy(() -> ActorKey.parse("m1/a/b")).hasMessageContaining("match/actor");
    }
}
