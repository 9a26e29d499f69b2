// What a game tells the client. Everything here is a view: the client copies it before the call returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

namespace effectledger {

/// A view of items. One made from nothing is unknown, which is not the same as empty: it goes unchecked.
template <class Item>
class List {
public:
    List() = default;
    List(const Item* items, std::size_t size) : items_(items), size_(size), known_(true) {}
    template <class Items, class = decltype(std::data(std::declval<const Items&>()))>
    List(const Items& items) : List(std::data(items), std::size(items)) {}

    bool known() const { return known_; }
    std::size_t size() const { return size_; }
    const Item* begin() const { return items_; }
    const Item* end() const { return items_ + size_; }

private:
    const Item* items_ = nullptr;
    std::size_t size_ = 0;
    bool known_ = false;
};

using Names = List<std::string_view>;

/// The game's id for a lasting effect on an actor. 0 is none.
using Handle = std::uint64_t;

enum class Op : std::uint8_t { AddBase, MultiplyAdditive, DivideAdditive, MultiplyCompound, AddFinal, Override };

struct Value {
    std::string_view attribute;
    float base = 0;
    float current = 0;
};

struct Modifier {
    std::string_view attribute;
    float magnitude = 0;
    Op op = Op::AddBase;
    /// From 0 to 9.
    int channel = 0;
};

struct SetByCaller {
    std::string_view key;
    float value = 0;
};

/// One application or tick of an effect. Only `name` is needed. Times are seconds.
struct Effect {
    std::string_view name;
    std::string_view source;
    std::string_view ability;
    float level = 1;
    List<SetByCaller> setByCaller;
    Names tags;
    /// For one stack. Those of an instant or periodic effect only tell the client each write's op.
    List<Modifier> modifiers;

    /// What an instant effect or a tick executed. One total for each attribute will do.
    List<Modifier> writes;
    /// All that was dealt, healed or taken by shields, where the fall or rise of health does not show it.
    std::optional<float> damage;
    std::optional<float> healing;
    std::optional<float> absorbed;

    /// Makes the effect a lasting one. The fields below are those of the instance afterwards.
    Handle handle = 0;
    /// 0 or less: it has no end.
    float duration = 0;
    /// Needed only where it is not the whole duration.
    std::optional<float> remaining;
    /// 0 or less: it does not tick.
    float period = 0;
    int stackCount = 1;
    bool inhibited = false;
    Names grantedTags;
};

/// The whole of an actor at one moment.
struct Actor {
    std::string_view id;
    /// An id that is the same across matches.
    std::string_view player;
    /// What reports and the viewer call it.
    std::string_view name;
    std::string_view archetype;
    List<Value> values;
    /// Loose and granted alike.
    Names tags;
    Names abilities;
    List<Effect> effects;
};

} // namespace effectledger
