#pragma once

#include "frame_causes.h"

#include <deque>

namespace effectledger {

/// Turns what the game saw, frame by frame, into causes in the order in which they began.
class Attribution {
public:
    explicit Attribution(Log& log) : log_(log) {}

    /// The causes point into the frame and into this object, and hold until the next call.
    std::vector<Cause> causesOf(Frame& frame);

private:
    void despawnUndescribed(Frame& frame) const;
    void closeFrame(const Frame& frame, std::vector<Cause>& causes);

    Log& log_;
    SeenActors actors_;
    std::vector<std::string> despawned_;
    std::deque<Call> impliedCalls_;
};

} // namespace effectledger
