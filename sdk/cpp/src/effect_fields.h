// An effect, as the fields of a command.
#pragma once

#include "effectledger/observations.h"
#include "json.h"

namespace effectledger {

/// What `apply` and an item of `sync` say of any effect, with the instance of a lasting one.
void addEffectFields(JsonObject& out, const Effect& effect);
/// What an instant `apply` and a `period` say was executed.
void addExecutionFields(JsonObject& out, const Effect& effect);
/// What `adjust` says of an instance that has another level or other SetByCaller values.
void addRevisionFields(JsonObject& out, const Effect& effect);

std::string handleText(Handle handle);

} // namespace effectledger
