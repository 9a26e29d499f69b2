#pragma once

#include "cause.h"
#include "command_lines.h"

namespace effectledger {

/// Adds the `spawn`, or as many `sync` as it takes, for a cause that describes an actor.
void addDescription(CommandLines& lines, const Cause& cause, bool isNew);

/// An item of `changes`, in a command about `actor`.
std::string changeJson(const Change& change, std::string_view actor);

} // namespace effectledger
