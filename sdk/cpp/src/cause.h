#pragma once

#include "frame.h"

#include <optional>
#include <string>
#include <vector>

namespace effectledger {

/// A call's position in its frame.
using Step = std::size_t;
constexpr Step noStep = static_cast<Step>(-1);

struct Reading {
    float base = 0;
    float current = 0;

    bool operator==(const Reading& other) const { return base == other.base && current == other.current; }
};

/// The net change that one cause made to one attribute.
struct Change {
    std::string_view actor;
    std::string_view attribute;
    /// Absent for the attribute's first value.
    std::optional<Reading> before;
    Reading after;
};

/// Something that happened, with what came of it. Each becomes a command.
struct Cause {
    /// A `ValueChanged` here stands for changes that no effect is behind.
    const Call* call = nullptr;
    /// Where it was reported, and where it began.
    Step step = 0;
    Step start = 0;
    std::vector<Change> changes;

    /// For a change of stacks or of time: the stacks before, whether a run had ended, and the time then left.
    int stacksBefore = 0;
    bool runEnded = false;
    std::optional<float> remaining;

    /// Loose tags. For a description, `addedTags` is all of them.
    std::vector<std::string> addedTags;
    std::vector<std::string> removedTags;
    std::string_view reason;
};

} // namespace effectledger
