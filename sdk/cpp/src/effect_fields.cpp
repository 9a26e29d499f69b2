#include "effect_fields.h"

#include <algorithm>
#include <set>
#include <vector>

namespace effectledger {

namespace {

std::string_view opName(Op op) {
    constexpr std::string_view names[] = {"AddBase",          "MultiplyAdditive", "DivideAdditive",
                                          "MultiplyCompound", "AddFinal",         "Override"};
    const auto index = static_cast<std::size_t>(op);
    return index < std::size(names) ? names[index] : "";
}

/// Leaves the whole list unknown if an item cannot be said, since a missing item would be a finding.
void addModifierList(JsonObject& out, std::string_view key, List<Modifier> modifiers) {
    constexpr int lastChannel = 9;
    const bool lasts = key == "modifiers";
    JsonArray items;
    for (const Modifier& modifier : modifiers) {
        const int channel = lasts ? modifier.channel : 0;
        if (!std::isfinite(modifier.magnitude) || opName(modifier.op).empty() || channel < 0 || channel > lastChannel) {
            return;
        }
        JsonObject item;
        item.name("attribute", modifier.attribute);
        if (modifier.op != Op::AddBase || lasts) {
            item.name("op", opName(modifier.op));
        }
        item.number("magnitude", modifier.magnitude);
        if (channel != 0) {
            item.number("channel", channel);
        }
        items.add(item.text());
    }
    if (modifiers.known()) {
        out.json(key, items.text());
    }
}

/// Unreal sums the magnitudes written to an attribute, whatever their ops. A sum means something only if they all add,
/// or if there is just one.
void addWriteList(JsonObject& out, const Effect& effect) {
    if (!effect.writes.known()) {
        return;
    }
    std::vector<Modifier> writes(effect.writes.begin(), effect.writes.end());
    for (Modifier& write : writes) {
        const auto isOnIt = [&](const Modifier& other) { return other.attribute == write.attribute; };
        if (write.op != Op::AddBase || std::count_if(writes.begin(), writes.end(), isOnIt) > 1) {
            continue;
        }
        for (const Modifier& modifier : effect.modifiers) {
            if (isOnIt(modifier) && modifier.op != Op::AddBase && modifier.op != Op::AddFinal) {
                if (std::count_if(effect.modifiers.begin(), effect.modifiers.end(), isOnIt) > 1) {
                    return;
                }
                write.op = modifier.op;
            }
        }
    }
    addModifierList(out, "writes", writes);
}

void addSetByCaller(JsonObject& out, List<SetByCaller> values) {
    JsonObject fields;
    std::set<std::string> keys;
    for (const SetByCaller& value : values) {
        if (keys.insert(foldedName(value.key)).second) {
            fields.number(value.key, value.value);
        }
    }
    if (!fields.fields().empty()) {
        out.json("setByCaller", fields.text());
    }
}

void addInstanceFields(JsonObject& out, const Effect& effect) {
    out.name("handle", handleText(effect.handle));
    if (effect.duration > 0) {
        out.number("duration", effect.duration);
        // The time left comes from a subtraction of floats, and seldom equals the duration to the bit.
        if (effect.remaining && std::abs(*effect.remaining - effect.duration) > 0.005F) {
            out.number("remaining", std::max(*effect.remaining, 0.0F));
        }
    }
    if (effect.period > 0) {
        out.number("period", effect.period).json("modifiers", "[]");
    } else {
        addModifierList(out, "modifiers", effect.modifiers);
    }
    out.number("stackCount", std::max(effect.stackCount, 1)).flag("inhibited", effect.inhibited);
    if (effect.grantedTags.size() != 0) {
        out.json("grantTags", JsonArray::ofNames(effect.grantedTags).text());
    }
}

} // namespace

void addEffectFields(JsonObject& out, const Effect& effect) {
    out.name("effect", effect.name).nameIfAny("source", effect.source).nameIfAny("ability", effect.ability);
    if (effect.level != 1) {
        out.number("level", effect.level);
    }
    addSetByCaller(out, effect.setByCaller);
    if (effect.tags.size() != 0) {
        out.json("tags", JsonArray::ofNames(effect.tags).text());
    }
    if (effect.handle != 0) {
        addInstanceFields(out, effect);
    }
}

void addExecutionFields(JsonObject& out, const Effect& effect) {
    if (effect.handle != 0) {
        addSetByCaller(out, effect.setByCaller);
    }
    addWriteList(out, effect);
    const auto addAmount = [&](std::string_view key, std::optional<float> amount) {
        if (amount && *amount >= 0) {
            out.number(key, *amount);
        }
    };
    addAmount("damage", effect.damage);
    addAmount("healing", effect.healing);
    addAmount("absorbed", effect.absorbed);
}

void addRevisionFields(JsonObject& out, const Effect& effect) {
    addSetByCaller(out.number("level", effect.level), effect.setByCaller);
    if (effect.period <= 0) {
        addModifierList(out, "modifiers", effect.modifiers);
    }
}

std::string handleText(Handle handle) {
    return std::to_string(handle);
}

} // namespace effectledger
