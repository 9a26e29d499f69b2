#pragma once

#include "effectledger/client.h"
#include "support.h"

#include <sstream>

/// Makes the client's calls from a script, one to a line, in a match that has an orc and an elf.
///
///     orc Health 70 [CURRENT]           orc applying EFFECT            orc tags TAG...
///     orc applied EFFECT DETAIL...      orc ticked|revised HANDLE DETAIL...    orc abilities ABILITY...
///     orc stacks HANDLE COUNT           orc time HANDLE SECONDS        orc inhibited|resumed|removed|expired HANDLE
///     orc committed ABILITY             orc because REASON             orc despawned           frame SECONDS
///
/// A DETAIL is `handle N`, `for SECONDS`, `every SECONDS`, `stacks N`, `level N`, `with KEY VALUE`, `by ABILITY`,
/// `grants TAG`, or one of `writes`, `adds` and `sets` with an attribute and a magnitude. The last two are modifiers.
class ScriptedGame {
public:
    /// The commands in brief, from the script's line `---` on if it has one.
    static std::string play(std::string_view script) {
        const Scratch scratch;
        {
            effectledger::Options options;
            options.folder = scratch.path();
            options.bufferBytes = 1U << 16U;
            options.longFrameSeconds = 100;
            options.log = [](effectledger::Severity, std::string_view) {};
            ScriptedGame game(std::move(options));
            game.playLine("---");
            for (const std::string& line : linesOf(unindented(script))) {
                game.playLine(line);
            }
        }
        const std::string commands = brief(scratch.contents());
        const std::size_t from = commands.find('\n', commands.rfind("signal:---")) + 1;
        return commands.substr(from, commands.rfind("end\n") - from);
    }

private:
    explicit ScriptedGame(effectledger::Options options) : client_(std::move(options)) {
        const effectledger::Value values[] = {
            {"Health", 100, 100}, {"Damage", 0, 0}, {"Mana", 50, 50}, {"Speed", 600, 600}};
        for (const char* id : {"orc", "elf"}) {
            effectledger::Actor actor;
            actor.id = id;
            actor.values = values;
            client_.describe(actor);
        }
    }

    void playLine(const std::string& line) {
        words_.clear();
        std::istringstream stream(line);
        for (std::string word; stream >> word;) {
            words_.push_back(word);
        }
        next_ = 0;
        const std::string_view actor = word();
        if (actor == "---" || actor == "frame") {
            CHECK_FALSE(client_.endFrame(actor == "frame" ? static_cast<double>(number()) : 0));
            if (actor == "---") {
                client_.signalled("elf", "---");
                CHECK_FALSE(client_.endFrame(0));
            }
        } else {
            playCall(actor, word());
        }
    }

    void playCall(std::string_view actor, std::string_view verb) {
        if (verb == "applying") {
            client_.applying(actor, word());
        } else if (verb == "applied" || verb == "ticked" || verb == "revised") {
            playEffect(actor, verb);
        } else if (verb == "stacks") {
            const effectledger::Handle instance = handle();
            client_.stacksChanged(actor, instance, static_cast<int>(number()));
        } else if (verb == "time") {
            const effectledger::Handle instance = handle();
            client_.timeChanged(actor, instance, number());
        } else if (verb == "inhibited" || verb == "resumed") {
            client_.inhibitionChanged(actor, handle(), verb == "inhibited");
        } else if (verb == "removed" || verb == "expired") {
            client_.removed(actor, handle(), verb == "removed");
        } else if (verb == "tags") {
            client_.tagsChanged(actor, std::vector<std::string_view>(words_.begin() + 2, words_.end()));
        } else if (verb == "abilities") {
            client_.abilitiesChanged(actor, std::vector<std::string_view>(words_.begin() + 2, words_.end()));
        } else if (verb == "committed") {
            client_.committed(actor, word());
        } else if (verb == "because") {
            client_.changedByGame(actor, word());
        } else if (verb == "despawned") {
            client_.despawned(actor);
        } else {
            const float base = number();
            client_.valueChanged(actor, {verb, base, next_ < words_.size() ? number() : base});
        }
    }

    void playEffect(std::string_view actor, std::string_view verb) {
        effectledger::Effect effect;
        std::vector<effectledger::Modifier> writes;
        std::vector<effectledger::Modifier> modifiers;
        std::vector<std::string_view> granted;
        std::vector<effectledger::SetByCaller> setByCaller;
        if (verb != "applied") {
            effect.handle = handle();
        } else {
            effect.name = word();
        }
        while (next_ < words_.size()) {
            const std::string_view detail = word();
            if (detail == "handle") {
                effect.handle = handle();
            } else if (detail == "for") {
                effect.duration = number();
            } else if (detail == "every") {
                effect.period = number();
            } else if (detail == "stacks") {
                effect.stackCount = static_cast<int>(number());
            } else if (detail == "level") {
                effect.level = number();
            } else if (detail == "with") {
                setByCaller.push_back({word(), number()});
            } else if (detail == "by") {
                effect.ability = word();
            } else if (detail == "grants") {
                granted.push_back(word());
            } else {
                const auto op = detail == "sets" ? effectledger::Op::Override : effectledger::Op::AddBase;
                (detail == "writes" ? writes : modifiers).push_back({word(), number(), op});
            }
        }
        effect.writes = writes;
        effect.modifiers = modifiers;
        effect.grantedTags = granted;
        effect.setByCaller = setByCaller;
        if (verb == "applied") {
            client_.applied(actor, effect);
        } else if (verb == "ticked") {
            client_.ticked(actor, effect);
        } else {
            client_.revised(actor, effect);
        }
    }

    std::string_view word() { return words_.at(next_++); }
    float number() { return std::stof(words_.at(next_++)); }
    effectledger::Handle handle() { return std::stoull(words_.at(next_++)); }

    effectledger::Client client_;
    std::vector<std::string> words_;
    std::size_t next_ = 0;
};
