#include "applications.h"

namespace effectledger {

Applications::Applications(const std::vector<Call>& calls)
    : calls_(calls), partners_(calls.size(), noStep), echoed_(calls.size()) {
    std::vector<Step> open;
    for (Step step = 0; step < calls.size(); ++step) {
        if (calls[step].kind == CallKind::Applying) {
            open.push_back(step);
        } else if (calls[step].kind == CallKind::Applied) {
            pair(step, open);
        }
    }
}

void Applications::pair(Step step, std::vector<Step>& open) {
    const Call& applied = calls_[step];
    std::size_t chosen = open.size();
    // The innermost that fits, unless the writes came before it: then that one was a refused repeat of this.
    for (std::size_t depth = open.size(); depth-- > 0;) {
        if (calls_[open[depth]].actor != applied.actor || calls_[open[depth]].name != applied.name) {
            continue;
        }
        const bool innermost = chosen == open.size();
        const bool holdsWrites = writesWithin(open[depth], step, applied);
        if (innermost || holdsWrites) {
            chosen = depth;
        }
        if (holdsWrites || !innermost) {
            break;
        }
    }
    if (chosen == open.size()) {
        return findEchoesBefore(step);
    }
    const Step start = open[chosen];
    open.resize(chosen);
    partners_[start] = step;
    partners_[step] = start;
    for (Step inner = start; inner < step; ++inner) {
        const Call& call = calls_[inner];
        const bool adjusts = call.kind == CallKind::StacksChanged || call.kind == CallKind::TimeChanged ||
                             call.kind == CallKind::InhibitionChanged;
        if (adjusts && call.handle == applied.handle && call.actor == applied.actor) {
            echoed_[inner] = true;
        }
    }
}

// With no `applying`, a further application owns the one new count and the one new time just before it, in any order.
void Applications::findEchoesBefore(Step step) {
    const Call& applied = calls_[step];
    const auto isOfIt = [&](Step at, CallKind kind) {
        return calls_[at].kind == kind && calls_[at].handle == applied.handle && calls_[at].actor == applied.actor;
    };
    bool hasCount = false;
    bool hasTime = false;
    for (Step at = step; at-- > 0 && calls_[at].actor == applied.actor;) {
        // The time that follows another count is that of a stack which ran out.
        const bool followsAnotherCount = at > 0 && isOfIt(at - 1, CallKind::StacksChanged) &&
                                         calls_[at - 1].stackCount != applied.effect->stackCount;
        if (!hasCount && isOfIt(at, CallKind::StacksChanged) && calls_[at].stackCount == applied.effect->stackCount) {
            echoed_[at] = hasCount = true;
        } else if (!hasTime && isOfIt(at, CallKind::TimeChanged) && !followsAnotherCount) {
            echoed_[at] = hasTime = true;
        } else if (calls_[at].kind != CallKind::ValueChanged && calls_[at].kind != CallKind::TagsChanged) {
            return;
        }
    }
}

bool Applications::writesWithin(Step from, Step to, const Call& applied) const {
    for (Step step = from + 1; step < to; ++step) {
        const Call& call = calls_[step];
        if (call.kind == CallKind::Applying && partners_[step] != noStep) {
            step = partners_[step];
        } else if (call.kind == CallKind::ValueChanged && call.actor == applied.actor) {
            for (const Modifier& write : applied.effect->writes) {
                if (write.attribute == call.value.attribute) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace effectledger
