#pragma once

#include "effectledger/observations.h"

#include <cstdint>
#include <type_traits>
#include <vector>

namespace effectledger {

/// One for each of the client's calls.
enum class CallKind : std::uint8_t {
    Describe,
    Identified,
    Despawned,
    Applying,
    Applied,
    Ticked,
    Revised,
    StacksChanged,
    TimeChanged,
    InhibitionChanged,
    Removed,
    ValueChanged,
    ChangedByGame,
    TagsChanged,
    AbilitiesChanged,
    Committed,
    Signalled,
    EndFrame,
};

/// A call as the worker reads it back. Each kind fills the fields of its own arguments.
struct Call {
    CallKind kind = CallKind::EndFrame;
    std::string_view actor;
    /// The player, effect, reason, ability or signal.
    std::string_view name;
    std::string_view source;
    Handle handle = 0;
    int stackCount = 0;
    /// The seconds remaining, or the level.
    float number = 0;
    /// Inhibited, or premature.
    bool flag = false;
    Value value;
    Names names;
    const Effect* effect = nullptr;
    const Actor* description = nullptr;
};

struct FrameEnd {
    double seconds = 0;
    double lengthSeconds = 0;
    /// Frames that did not fit in the buffer since the last that did.
    std::uint64_t droppedBefore = 0;
    /// The game was asked to describe every actor in this frame.
    bool describesAll = false;
    /// In this frame or an earlier one, the game gave a time that could not be used.
    bool clockWentWrong = false;
};

struct Frame {
    std::vector<Call> calls;
    FrameEnd end;
};

/// Shows `visit` the fields of a record that holds views, so that writing and reading cannot disagree on their order.
template <class Record, class Visit>
void visitFields(Record& r, Visit&& visit) {
    using Type = std::remove_const_t<Record>;
    if constexpr (std::is_same_v<Type, Value>) {
        visit(r.attribute, r.base, r.current);
    } else if constexpr (std::is_same_v<Type, Modifier>) {
        visit(r.attribute, r.magnitude, r.op, r.channel);
    } else if constexpr (std::is_same_v<Type, SetByCaller>) {
        visit(r.key, r.value);
    } else if constexpr (std::is_same_v<Type, Effect>) {
        visit(r.name, r.source, r.ability, r.level, r.setByCaller, r.tags, r.modifiers, r.writes, r.damage, r.healing,
              r.absorbed, r.handle, r.duration, r.remaining, r.period, r.stackCount, r.inhibited, r.grantedTags);
    } else if constexpr (std::is_same_v<Type, Actor>) {
        visit(r.id, r.player, r.name, r.archetype, r.values, r.tags, r.abilities, r.effects);
    } else {
        static_assert(std::is_same_v<Type, FrameEnd>);
        visit(r.seconds, r.lengthSeconds, r.droppedBefore, r.describesAll, r.clockWentWrong);
    }
}

/// Whether a field crosses between the threads as its own bytes.
template <class Field>
constexpr bool isPlainField = std::is_scalar_v<Field> || std::is_same_v<Field, std::optional<float>>;

} // namespace effectledger
