#include "frame_causes.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace effectledger {

FrameCauses::FrameCauses(const Frame& frame, SeenActors& actors, Log& log)
    : calls_(frame.calls), nowSeconds_(frame.end.seconds), actors_(actors), log_(log), applications_(frame.calls),
      values_(frame.calls), actorAt_(frame.calls.size()) {}

std::vector<Cause> FrameCauses::find() {
    for (Step step = 0; step < calls_.size(); ++step) {
        if (calls_[step].kind == CallKind::Applied && calls_[step].handle != 0) {
            newcomers_.emplace(calls_[step].actor, step);
        }
    }
    for (Step step = 0; step < calls_.size(); ++step) {
        take(step);
    }
    putInOrder();
    values_.retell(causes_, actorAt_);
    return std::move(causes_);
}

void FrameCauses::take(Step step) {
    const Call& call = calls_[step];
    const bool paired = applications_.partnerOf(step) != noStep;
    if (paired && call.kind == CallKind::Applying) {
        open_.push_back(step);
    } else if (paired) {
        open_.pop_back();
    }
    const auto entry =
        call.kind == CallKind::Describe ? actors_.try_emplace(std::string(call.actor)).first : actors_.find(call.actor);
    if (entry == actors_.end()) {
        log_.problemOnce("unknown actor", "Ignoring calls about \"" + std::string(call.actor) +
                                              "\", and about any other actor that was not described or has despawned.");
        return;
    }
    SeenActor& actor = entry->second;
    actorAt_[step] = &actor;
    foreseeInstances(step, actor);

    Cause cause;
    cause.call = &call;
    cause.step = cause.start = step;
    switch (call.kind) {
    case CallKind::Applying:
    case CallKind::EndFrame:
        return;
    case CallKind::ValueChanged:
        return takeValue(step, actor);
    case CallKind::ChangedByGame:
        actor.reason = call.name;
        return;
    case CallKind::Describe:
        actor.takeFrom(*call.description, nowSeconds_, cause);
        actor.foreseen = false;
        break;
    case CallKind::Despawned:
        actor.despawned = true;
        break;
    case CallKind::TagsChanged:
        actor.takeTags(call.names, cause);
        break;
    case CallKind::Applied:
        takeApplied(cause, actor);
        break;
    case CallKind::Committed:
        takeCommitted(cause);
        break;
    case CallKind::Ticked:
    case CallKind::Revised:
    case CallKind::StacksChanged:
    case CallKind::TimeChanged:
    case CallKind::InhibitionChanged:
    case CallKind::Removed:
        if (!takeAboutInstance(cause, actor)) {
            return;
        }
        break;
    case CallKind::Identified:
    case CallKind::AbilitiesChanged:
    case CallKind::Signalled:
        break;
    }
    causes_.push_back(std::move(cause));
}

// An instance grants its tags, and may tick, before its application is reported.
void FrameCauses::foreseeInstances(Step step, SeenActor& actor) {
    if (std::exchange(actor.foreseen, true)) {
        return;
    }
    const auto [first, last] = newcomers_.equal_range(calls_[step].actor);
    for (auto entry = first; entry != last; ++entry) {
        const Call& applied = calls_[entry->second];
        if (entry->second >= step && actor.instances.count(applied.handle) == 0) {
            actor.instances[applied.handle].takeFrom(*applied.effect, nowSeconds_);
        }
    }
}

void FrameCauses::takeValue(Step step, SeenActor& actor) {
    const Value& value = calls_[step].value;
    if (std::isfinite(value.base) && std::isfinite(value.current)) {
        values_.add(step, actor.attributes[std::string(value.attribute)]);
    } else {
        log_.problemOnce("value not finite", "Leaving out " + std::string(value.attribute) + " of " +
                                                 std::string(calls_[step].actor) +
                                                 ", and any other value, while it is NaN or infinite.");
    }
}

void FrameCauses::takeApplied(Cause& cause, SeenActor& actor) {
    const Effect& effect = *cause.call->effect;
    const Step applying = applications_.partnerOf(cause.step);
    if (effect.handle != 0) {
        SeenInstance& instance = actor.instances[effect.handle];
        instance.takeFrom(effect, nowSeconds_);
        if (instance.removalStart < applying) {
            // The game has used the handle again.
            instance.removalStart = noStep;
        }
        if (applying == noStep) {
            claimModifiers(cause, actor, instance);
        }
        instance.lastCall = cause.step;
    } else if (applying == noStep) {
        cause.start =
            values_.claim(values_.startOfExecution(cause.step, floorFor(nullptr), actor, effect.writes), cause.step);
    }
    if (applying != noStep) {
        cause.start = values_.claim(applying, cause.step);
    }
}

// A commit is reported after its cooldown and its cost, and must stand before them.
void FrameCauses::takeCommitted(Cause& cause) const {
    const Call& commit = *cause.call;
    int found = 0;
    for (auto earlier = causes_.rbegin(); earlier != causes_.rend() && found < 2; ++earlier) {
        const Call& call = *earlier->call;
        const bool ofThisActor = call.actor == commit.actor;
        if (earlier->step < floorFor(nullptr) ||
            (ofThisActor && call.kind == CallKind::Committed && call.name == commit.name)) {
            return;
        }
        if (ofThisActor && call.kind == CallKind::Applied && call.effect->ability == commit.name) {
            cause.start = std::min(cause.start, earlier->start);
            ++found;
        }
    }
}

void FrameCauses::putInOrder() {
    for (Cause& cause : causes_) {
        const auto& instances = actorAt_[cause.step]->instances;
        const auto entry = instances.find(cause.call->handle);
        const CallKind kind = cause.call->kind;
        const bool movedCurrents = kind != CallKind::Ticked && kind != CallKind::Revised && cause.start < cause.step &&
                                   values_.ownerOf(cause.start) == cause.step;
        if (entry != instances.end() && movedCurrents) {
            cause.start = values_.claimEarlierModifiers(cause.start, cause.step, entry->second);
        }
    }
    for (Step step = 0; step < calls_.size(); ++step) {
        if (values_.isUnclaimed(step)) {
            Cause& cause = causes_.emplace_back();
            cause.call = &calls_[step];
            cause.step = cause.start = step;
            cause.reason = actorAt_[step]->reason;
        }
    }
    // Of two that begin together, the one that is reported later has the other nested in it. But a revision stands
    // before the tick that showed it.
    std::sort(causes_.begin(), causes_.end(), [](const Cause& one, const Cause& other) {
        return std::tuple(one.start, one.call->kind != CallKind::Revised, other.step) <
               std::tuple(other.start, other.call->kind != CallKind::Revised, one.step);
    });
}

Step FrameCauses::floorFor(const SeenInstance* instance) const {
    const Step floor = std::max(afterLastTick_, open_.empty() ? 0 : open_.back() + 1);
    return instance == nullptr || instance->lastCall == noStep ? floor : std::max(floor, instance->lastCall + 1);
}

} // namespace effectledger
