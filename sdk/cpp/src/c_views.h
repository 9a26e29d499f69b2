#pragma once

#include "effectledger/c_api.h"
#include "effectledger/observations.h"

#include <tuple>
#include <vector>

namespace effectledger {

inline std::string_view viewOf(const char* text) {
    return text == nullptr ? "" : text;
}

/// Makes the client's views from C's structs. It reuses its lists from call to call, so it stops allocating once warm.
class CViews {
public:
    /// Lets go of the views made so far.
    CViews& reset() {
        std::apply([](auto&... pools) { ((pools.used = 0), ...); }, pools_);
        return *this;
    }

    Effect of(const el_effect& from) {
        Effect effect;
        effect.name = viewOf(from.name);
        effect.source = viewOf(from.source);
        effect.ability = viewOf(from.ability);
        effect.level = of(from.level).value_or(1.0F);
        effect.setByCaller = list<SetByCaller>(from.set_by_caller, from.set_by_caller_count);
        effect.tags = names(from.tags, from.tag_count);
        effect.modifiers = list<Modifier>(from.modifiers, from.modifier_count);
        effect.writes = list<Modifier>(from.writes, from.write_count);
        effect.damage = of(from.damage);
        effect.healing = of(from.healing);
        effect.absorbed = of(from.absorbed);
        effect.handle = from.handle;
        effect.duration = from.duration;
        effect.remaining = of(from.remaining);
        effect.period = from.period;
        effect.stackCount = from.stack_count == 0 ? 1 : from.stack_count;
        effect.inhibited = from.inhibited != 0;
        effect.grantedTags = names(from.granted_tags, from.granted_tag_count);
        return effect;
    }

    Actor of(const el_actor& from) {
        return {viewOf(from.id),
                viewOf(from.player),
                viewOf(from.name),
                viewOf(from.archetype),
                list<Value>(from.values, from.value_count),
                names(from.tags, from.tag_count),
                names(from.abilities, from.ability_count),
                list<Effect>(from.effects, from.effect_count)};
    }

    Names names(const char* const* texts, std::uint32_t count) { return list<std::string_view>(texts, count); }

private:
    template <class Item>
    struct Pool {
        std::vector<std::vector<Item>> lists;
        std::size_t used = 0;
    };

    static std::string_view of(const char* text) { return viewOf(text); }
    static std::optional<float> of(const float* number) { return number ? std::optional(*number) : std::nullopt; }
    static Value of(const el_value& from) { return {viewOf(from.attribute), from.base, from.current}; }
    static SetByCaller of(const el_set_by_caller& from) { return {viewOf(from.key), from.value}; }
    static Modifier of(const el_modifier& from) {
        return {viewOf(from.attribute), from.magnitude, static_cast<Op>(from.op), from.channel};
    }

    template <class Item, class From>
    List<Item> list(const From* from, std::uint32_t count) {
        if (from == nullptr) {
            return {};
        }
        auto& pool = std::get<Pool<Item>>(pools_);
        if (pool.used == pool.lists.size()) {
            pool.lists.emplace_back();
        }
        std::vector<Item>& items = pool.lists[pool.used++];
        items.clear();
        for (std::uint32_t index = 0; index < count; ++index) {
            items.push_back(of(from[index]));
        }
        return items;
    }

    std::tuple<Pool<std::string_view>, Pool<Value>, Pool<Modifier>, Pool<SetByCaller>, Pool<Effect>> pools_;
};

} // namespace effectledger
