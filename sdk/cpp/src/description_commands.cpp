#include "description_commands.h"

#include "effect_fields.h"

#include <map>
#include <set>

namespace effectledger {

namespace {

/// Deals an actor's lists out over commands that the ledger's limit on size allows.
class DescriptionParts {
public:
    DescriptionParts(CommandLines& lines, const Actor& actor) : lines_(lines), actor_(actor) {}

    /// Makes a list known, even if it stays empty.
    void open(std::string_view key) { lists_[key]; }

    JsonArray& roomIn(std::string_view key) {
        // The ledger counts each item as more than its text.
        constexpr std::size_t maxPartBytes = 12'000;
        std::size_t bytes = 0;
        for (const auto& [name, list] : lists_) {
            bytes += list.bytes();
        }
        if (bytes > maxPartBytes) {
            add("sync", true);
        }
        return lists_[key];
    }

    void finish(bool maySpawn) {
        if (maySpawn && first_) {
            lists_.erase("effects");
            add("spawn", false);
        } else {
            add("sync", false);
        }
    }

private:
    void add(std::string_view type, bool more) {
        JsonObject fields;
        fields.name("actor", actor_.id);
        const bool personal = first_ && !(actor_.player.empty() && actor_.name.empty());
        if (std::exchange(first_, false)) {
            fields.nameIfAny("player", actor_.player).nameIfAny("archetype", actor_.archetype);
            if (!actor_.name.empty()) {
                fields.json("meta", JsonObject().name("name", actor_.name).text());
            }
        }
        for (auto& [key, list] : lists_) {
            fields.json(key, std::exchange(list, {}).text());
        }
        if (more) {
            fields.flag("more", true);
        }
        if (personal) {
            lines_.addSalted(type, std::move(fields));
        } else {
            lines_.add(type, fields);
        }
    }

    CommandLines& lines_;
    const Actor& actor_;
    std::map<std::string_view, JsonArray> lists_;
    bool first_ = true;
};

} // namespace

void addDescription(CommandLines& lines, const Cause& cause, bool isNew) {
    const Actor& actor = *cause.call->description;
    DescriptionParts parts(lines, actor);
    for (const auto& [key, known] : {std::pair{"tags", actor.tags.known()},
                                     {"abilities", actor.abilities.known()},
                                     {"effects", actor.effects.known()}}) {
        if (known) {
            parts.open(key);
        }
    }
    for (const Change& change : cause.changes) {
        parts.roomIn("changes").add(changeJson(change, actor.id));
    }
    for (const std::string& tag : cause.addedTags) {
        parts.roomIn("tags").addName(tag);
    }
    for (const std::string_view ability : actor.abilities) {
        parts.roomIn("abilities").addName(ability);
    }
    std::set<Handle> handles;
    for (const Effect& effect : actor.effects) {
        if (effect.handle != 0 && handles.insert(effect.handle).second) {
            JsonObject item;
            addEffectFields(item, effect);
            parts.roomIn("effects").add(item.text());
        }
    }
    parts.finish(isNew && actor.effects.size() == 0);
}

std::string changeJson(const Change& change, std::string_view actor) {
    JsonObject item;
    item.name("attribute", change.attribute);
    const bool baseMoved = !change.before || change.before->base != change.after.base;
    if (baseMoved) {
        item.number("base", change.after.base);
    }
    if (!baseMoved || change.after.current != change.after.base) {
        item.number("current", change.after.current);
    }
    if (change.actor != actor) {
        item.name("actor", change.actor);
    }
    return item.text();
}

} // namespace effectledger
