#include "scripted_game.h"

#include <fstream>

TEST_CASE("each script of causes.txt gives its commands") {
    std::ifstream file(CAUSES_FILE);
    const std::string table(std::istreambuf_iterator<char>(file), {});
    int played = 0;
    for (std::size_t at = table.find("\n## "); at != std::string::npos; ++played) {
        const std::size_t script = table.find('\n', at + 1);
        const std::size_t arrow = table.find("\n=>", script);
        const std::size_t next = table.find("\n## ", arrow);
        INFO(table.substr(at + 4, script - at - 4));
        CHECK_EQ(ScriptedGame::play(table.substr(script, arrow - script)),
                 unindented(table.substr(arrow + 3, next - arrow - 3)));
        at = next;
    }
    CHECK_GT(played, 30);
}
