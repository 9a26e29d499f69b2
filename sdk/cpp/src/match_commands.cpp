#include "match_commands.h"

#include "description_commands.h"
#include "effect_fields.h"

#include <algorithm>

namespace effectledger {

void MatchCommands::addStart(const Options& options, std::int64_t startedAtMillis) {
    JsonObject fields;
    fields.name("authority", "game").nameIfAny("rules", options.rules).number("startedAt", startedAtMillis);
    JsonArray health;
    for (const std::string& attribute : options.health) {
        if (!attribute.empty() && health_.insert(foldedName(attribute)).second) {
            health.addName(attribute);
        }
    }
    if (health.empty()) {
        health_.insert(foldedName("Health"));
    } else {
        fields.json("health", health.text());
    }
    if (options.reportsDeaths) {
        fields.name("deaths", "reported");
    }
    lines_.add("start", fields);
}

void MatchCommands::addFrame(Frame& frame) {
    const std::uint64_t countBefore = lines_.count();
    if (frame.end.clockWentWrong) {
        log_.problemOnce("clock", "The match's clock stands still while the game's runs back, is most of a day ahead "
                                  "or is not a number. Give endFrame the seconds since the match began.");
    }
    lines_.setTime(frame.end.seconds);
    if (frame.end.lengthSeconds > longFrameSeconds_) {
        lines_.add("advance", JsonObject().number("frame", std::round(frame.end.lengthSeconds * 1e6) / 1e6));
    }
    abilityLists_.clear();
    for (const Call& call : frame.calls) {
        if (call.kind == CallKind::AbilitiesChanged && call.names.known()) {
            abilityLists_[call.actor].push_back(call.names);
        }
    }
    for (const Cause& cause : attribution_.causesOf(frame)) {
        lookForHealth(cause);
        addCause(cause);
    }
    for (const auto& [actor, lists] : abilityLists_) {
        grantFramesAbilities(actor, true);
    }
    if (lines_.count() != countBefore) {
        lastSpokeSeconds_ = frame.end.seconds;
    } else if (frame.end.seconds - lastSpokeSeconds_ >= heartbeatSeconds) {
        lines_.add("advance", {});
        lastSpokeSeconds_ = frame.end.seconds;
    }
}

void MatchCommands::addEnd(std::string_view outcome) {
    if (sawValues_ && !sawHealth_) {
        log_.problem("No actor had a health attribute, so the match shows no damage. Name the attributes whose loss is "
                     "damage in the option health (in Unreal, the setting HealthAttributes).");
    }
    JsonObject fields;
    if (!outcome.empty()) {
        fields.json("meta", JsonObject().name("outcome", outcome).text());
    }
    lines_.addEnd(fields);
}

void MatchCommands::lookForHealth(const Cause& cause) {
    const auto isOfHealth = [this](const Change& change) { return health_.count(foldedName(change.attribute)) != 0; };
    const bool statesDamage = cause.call->effect != nullptr && cause.call->effect->damage.has_value();
    sawValues_ = sawValues_ || !cause.changes.empty();
    sawHealth_ = sawHealth_ || statesDamage || std::any_of(cause.changes.begin(), cause.changes.end(), isOfHealth);
}

void MatchCommands::addCause(const Cause& cause) {
    const Call& call = *cause.call;
    if (call.kind == CallKind::Describe) {
        const auto [entry, isNew] = living_.try_emplace(std::string(call.actor));
        if (call.description->abilities.known()) {
            entry->second = NameSet(call.description->abilities.begin(), call.description->abilities.end());
        }
        return addDescription(lines_, cause, isNew);
    }
    const auto entry = living_.find(call.actor);
    if (entry == living_.end()) {
        return;
    }
    JsonObject fields;
    switch (call.kind) {
    case CallKind::Identified:
        return lines_.addSalted("sync", fields.name("actor", call.actor).nameIfAny("player", call.name));
    case CallKind::Despawned:
        living_.erase(entry);
        return lines_.add("despawn", fields.name("actor", call.actor));
    case CallKind::Applied:
        addEffectFields(fields.name("target", call.actor), *call.effect);
        if (call.handle == 0) {
            addExecutionFields(fields, *call.effect);
        }
        return addWithChanges("apply", fields, cause);
    case CallKind::ValueChanged:
        if (!cause.changes.empty()) {
            addWithChanges("set", fields.name("actor", call.actor).nameIfAny("reason", cause.reason), cause);
        }
        return;
    case CallKind::TagsChanged:
        fields.name("actor", call.actor);
        if (!cause.addedTags.empty()) {
            fields.json("add", JsonArray::ofNames(cause.addedTags).text());
        }
        if (!cause.removedTags.empty()) {
            fields.json("remove", JsonArray::ofNames(cause.removedTags).text());
        }
        if (!cause.addedTags.empty() || !cause.removedTags.empty()) {
            lines_.add("tag", fields);
        }
        return;
    case CallKind::Committed:
        grantFramesAbilities(call.actor, false);
        fields.name("actor", call.actor).name("ability", call.name);
        return lines_.add("activate", call.number == 1 ? fields : fields.number("level", call.number));
    case CallKind::Signalled:
        fields.name("actor", call.actor).name("signal", call.name).nameIfAny("source", call.source);
        return lines_.add("signal", fields);
    default:
        return addAboutInstance(cause);
    }
}

void MatchCommands::addAboutInstance(const Cause& cause) {
    const Call& call = *cause.call;
    JsonObject fields;
    fields.name("target", call.actor).name("handle", handleText(call.handle));
    if (cause.remaining) {
        fields.number("remaining", std::max(*cause.remaining, 0.0F));
    }
    switch (call.kind) {
    case CallKind::Ticked:
        addExecutionFields(fields, *call.effect);
        return addWithChanges("period", fields, cause);
    case CallKind::Revised:
        addRevisionFields(fields, *call.effect);
        return addWithChanges("adjust", fields, cause);
    case CallKind::Removed:
        return addWithChanges(call.flag ? "remove" : "expire", fields, cause);
    case CallKind::InhibitionChanged:
        return addWithChanges("adjust", fields.flag("inhibited", call.flag), cause);
    case CallKind::TimeChanged:
        return cause.runEnded ? addWithChanges("expire", fields.number("stackCount", cause.stacksBefore), cause)
                              : addWithChanges("adjust", fields, cause);
    case CallKind::StacksChanged:
        if (cause.runEnded || call.stackCount > cause.stacksBefore) {
            fields.number("stackCount", call.stackCount);
            return addWithChanges(cause.runEnded ? "expire" : "adjust", fields, cause);
        }
        return addWithChanges("remove", fields.number("stacks", cause.stacksBefore - call.stackCount), cause);
    default:
        return;
    }
}

void MatchCommands::addWithChanges(std::string_view type, JsonObject& fields, const Cause& cause) {
    JsonArray changes;
    for (const Change& change : cause.changes) {
        if (living_.count(change.actor) != 0) {
            changes.add(changeJson(change, cause.call->actor));
        }
    }
    lines_.add(type, fields.json("changes", changes.text()));
}

// The game may notice a grant only at the end of the frame. So an activation comes after all of the frame's grants, and
// before all that it takes away.
void MatchCommands::grantFramesAbilities(std::string_view actor, bool frameIsOver) {
    const auto lists = abilityLists_.find(actor);
    const auto entry = living_.find(actor);
    if (lists == abilityLists_.end() || entry == living_.end()) {
        return;
    }
    NameSet& held = entry->second;
    JsonArray added;
    for (const Names& list : lists->second) {
        for (const std::string_view ability : list) {
            if (held.emplace(ability).second) {
                added.addName(ability);
            }
        }
    }
    if (!added.empty()) {
        lines_.add("grant", JsonObject().name("actor", actor).json("add", added.text()));
    }
    if (!frameIsOver) {
        return;
    }
    const NameSet kept(lists->second.back().begin(), lists->second.back().end());
    std::vector<std::string> removed;
    std::set_difference(held.begin(), held.end(), kept.begin(), kept.end(), std::back_inserter(removed));
    held = kept;
    if (!removed.empty()) {
        lines_.add("grant", JsonObject().name("actor", actor).json("remove", JsonArray::ofNames(removed).text()));
    }
}

} // namespace effectledger
