#include "seen_actor.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace effectledger {

void SeenInstance::takeFrom(const Effect& effect, double nowSeconds) {
    modified.reset();
    if (effect.period > 0) {
        modified.emplace();
    } else if (effect.modifiers.known()) {
        modified.emplace();
        for (const Modifier& modifier : effect.modifiers) {
            modified->emplace(modifier.attribute);
        }
    }
    grantedTags = NameSet(effect.grantedTags.begin(), effect.grantedTags.end());
    setByCaller.clear();
    takeSpecFrom(effect);
    stackCount = effect.stackCount;
    inhibited = effect.inhibited;
    endsAtSeconds.reset();
    if (effect.duration > 0) {
        endsAtSeconds = nowSeconds + static_cast<double>(effect.remaining.value_or(effect.duration));
    }
}

bool SeenInstance::takeSpecFrom(const Effect& effect) {
    std::map<std::string, float, std::less<>> values;
    for (const SetByCaller& value : effect.setByCaller) {
        if (std::isfinite(value.value)) {
            values.emplace(value.key, value.value);
        }
    }
    // A key that is left out keeps its value.
    values.insert(setByCaller.begin(), setByCaller.end());
    const bool hasNewLevel = std::isfinite(effect.level) && std::exchange(level, effect.level) != effect.level;
    values.swap(setByCaller);
    return hasNewLevel || values != setByCaller;
}

void SeenActor::takeFrom(const Actor& description, double nowSeconds, Cause& cause) {
    if (despawned) {
        despawned = false;
        instances.clear();
        tags.clear();
        for (auto& [name, attribute] : attributes) {
            attribute.reading.reset();
        }
    }
    for (const Value& value : description.values) {
        if (std::isfinite(value.base) && std::isfinite(value.current)) {
            SeenAttribute& attribute = attributes[std::string(value.attribute)];
            attribute.reading = Reading{value.base, value.current};
            attribute.lastChange = noStep;
            cause.changes.push_back({description.id, value.attribute, std::nullopt, {value.base, value.current}});
        }
    }
    if (description.effects.known()) {
        instances.clear();
        for (const Effect& effect : description.effects) {
            instances[effect.handle].takeFrom(effect, nowSeconds);
        }
    }
    if (description.tags.known()) {
        tags = NameSet(description.tags.begin(), description.tags.end());
    }
    looseTags.clear();
    findLooseTags(false, cause);
}

void SeenActor::takeTags(Names names, Cause& cause) {
    NameSet now(names.begin(), names.end());
    std::vector<std::string> changed;
    std::set_symmetric_difference(tags.begin(), tags.end(), now.begin(), now.end(), std::back_inserter(changed));
    for (const std::string& tag : changed) {
        tagChanges[tag] = cause.step;
        if (looseTags.erase(tag) != 0) {
            cause.removedTags.push_back(tag);
        }
    }
    tags = std::move(now);
    // An instance grants its tags before it is reported to have resumed.
    findLooseTags(true, cause);
}

void SeenActor::closeFrame(Cause& cause) {
    for (auto entry = instances.begin(); entry != instances.end();) {
        entry->second.lastCall = noStep;
        entry = entry->second.removalStart == noStep ? std::next(entry) : instances.erase(entry);
    }
    for (auto& [name, attribute] : attributes) {
        attribute.lastChange = noStep;
    }
    foreseen = false;
    reason = {};
    tagChanges.clear();
    findLooseTags(false, cause);
}

void SeenActor::findLooseTags(bool countInhibited, Cause& cause) {
    for (const std::string& tag : tags) {
        const auto grantsIt = [&](const auto& entry) {
            return (countInhibited || !entry.second.inhibited) && entry.second.grantedTags.count(tag) != 0;
        };
        if (looseTags.count(tag) == 0 && std::none_of(instances.begin(), instances.end(), grantsIt)) {
            looseTags.insert(tag);
            cause.addedTags.push_back(tag);
        }
    }
}

} // namespace effectledger
