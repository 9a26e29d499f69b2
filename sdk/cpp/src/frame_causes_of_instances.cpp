// The calls that name an instance. None has a call on its way in, so each must find where it began.
#include "frame_causes.h"

#include <algorithm>

namespace effectledger {

bool FrameCauses::takeAboutInstance(Cause& cause, SeenActor& actor) {
    const Call& call = *cause.call;
    const auto entry = actor.instances.find(call.handle);
    if (entry == actor.instances.end() || applications_.isEchoed(cause.step) || cause.step == restartOfRun_) {
        return false;
    }
    SeenInstance& instance = entry->second;
    cause.stacksBefore = instance.stackCount;
    if (call.kind == CallKind::Ticked) {
        takeTick(cause, actor, instance);
    } else if (call.kind == CallKind::Revised) {
        if (!instance.takeSpecFrom(*call.effect)) {
            return false;
        }
        cause.start = std::min(values_.claimRevision(cause.step, actor, instance), instance.removalStart);
    } else if (instance.removalStart != noStep) {
        return false;
    } else if (call.kind == CallKind::TimeChanged) {
        takeTime(cause, instance);
    } else if (call.kind == CallKind::InhibitionChanged) {
        if (instance.inhibited == call.flag) {
            return false;
        }
        instance.inhibited = false;
        claimModifiers(cause, actor, instance);
        instance.inhibited = call.flag;
    } else if (call.kind == CallKind::StacksChanged) {
        if (instance.stackCount == call.stackCount || call.stackCount < 1) {
            return false;
        }
        claimModifiers(cause, actor, instance);
        takeStacks(cause, instance);
    } else {
        claimModifiers(cause, actor, instance);
        instance.removalStart = cause.start;
    }
    instance.lastCall = cause.step;
    return true;
}

void FrameCauses::takeTick(Cause& cause, const SeenActor& actor, const SeenInstance& instance) {
    const Call& call = *cause.call;
    const Step start = values_.startOfExecution(cause.step, floorFor(nullptr), actor, call.effect->writes);
    // A tick that kills may have ended its own instance by now.
    cause.start = std::min(values_.claim(start, cause.step), instance.removalStart);
    afterLastTick_ = cause.step + 1;
    if (!causes_.empty()) {
        Cause& last = causes_.back();
        if (last.call->kind == CallKind::Revised && last.call->handle == call.handle &&
            last.call->actor == call.actor) {
            last.start = std::min(last.start, cause.start);
        }
    }
}

void FrameCauses::claimModifiers(Cause& cause, const SeenActor& actor, const SeenInstance& instance) {
    if (instance.inhibited) {
        return;
    }
    const Step floor = floorFor(&instance);
    const Step start = values_.claim(values_.startOfModifiers(cause.step, floor, actor, instance), cause.step);
    cause.start = start;
    if (cause.call->kind == CallKind::StacksChanged) {
        return;
    }
    Step firstOwnTag = noStep;
    for (const auto& [tag, step] : actor.tagChanges) {
        if (step >= floor && instance.grantedTags.count(tag) != 0) {
            firstOwnTag = std::min(firstOwnTag, step);
        } else if (step > start && cause.call->kind == CallKind::InhibitionChanged) {
            // It stands after the tag that set it off, even if that was reported after its values.
            cause.start = cause.step;
        }
    }
    // It stands before whatever its own tags set off.
    cause.start = std::min(cause.start, firstOwnTag);
}

// A stack that runs out starts the next run. One that is taken away leaves the time alone.
void FrameCauses::takeStacks(Cause& cause, SeenInstance& instance) {
    const Call& call = *cause.call;
    instance.stackCount = call.stackCount;
    const Step next = cause.step + 1;
    if (call.stackCount < cause.stacksBefore && next < calls_.size() && calls_[next].kind == CallKind::TimeChanged &&
        calls_[next].handle == call.handle && calls_[next].actor == call.actor) {
        restartOfRun_ = next;
        cause.runEnded = true;
        cause.remaining = calls_[next].number;
        instance.endsAtSeconds = nowSeconds_ + static_cast<double>(calls_[next].number);
    }
}

// Time that is added just as it runs out is a run that repeats.
void FrameCauses::takeTime(Cause& cause, SeenInstance& instance) const {
    constexpr double roundingSeconds = 0.001;
    cause.remaining = cause.call->number;
    cause.runEnded =
        cause.call->number > 0 && instance.endsAtSeconds && *instance.endsAtSeconds <= nowSeconds_ + roundingSeconds;
    instance.endsAtSeconds = nowSeconds_ + static_cast<double>(cause.call->number);
}

} // namespace effectledger
