#include "frame_reader.h"

namespace effectledger {

bool FrameReader::next(Frame& frame) {
    frame.calls.clear();
    std::apply([](auto&... lists) { (lists.clear(), ...); }, lists_);
    while (at_ != end_) {
        Call call;
        get(call.kind);
        if (call.kind == CallKind::EndFrame) {
            get(frame.end);
            return true;
        }
        getArguments(call);
        frame.calls.push_back(call);
    }
    return false;
}

void FrameReader::getArguments(Call& call) {
    switch (call.kind) {
    case CallKind::Describe:
        call.description = getItems<Actor>(1);
        call.actor = call.description->id;
        return;
    case CallKind::Applied:
    case CallKind::Ticked:
    case CallKind::Revised:
        get(call.actor);
        call.effect = getItems<Effect>(1);
        call.name = call.effect->name;
        call.handle = call.effect->handle;
        return;
    case CallKind::Despawned:
        return get(call.actor);
    case CallKind::Identified:
    case CallKind::Applying:
    case CallKind::ChangedByGame:
        return get(call.actor, call.name);
    case CallKind::StacksChanged:
        return get(call.actor, call.handle, call.stackCount);
    case CallKind::TimeChanged:
        return get(call.actor, call.handle, call.number);
    case CallKind::InhibitionChanged:
    case CallKind::Removed:
        return get(call.actor, call.handle, call.flag);
    case CallKind::ValueChanged:
        return get(call.actor, call.value);
    case CallKind::TagsChanged:
    case CallKind::AbilitiesChanged:
        return get(call.actor, call.names);
    case CallKind::Committed:
        return get(call.actor, call.name, call.number);
    case CallKind::Signalled:
        return get(call.actor, call.name, call.source);
    case CallKind::EndFrame:
        return;
    }
}

} // namespace effectledger
