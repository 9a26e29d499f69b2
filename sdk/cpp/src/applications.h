#pragma once

#include "cause.h"

namespace effectledger {

/// Pairs each `applying` of a frame with its `applied`. One that has none was refused.
class Applications {
public:
    explicit Applications(const std::vector<Call>& calls);

    /// The other call of the pair, or `noStep`.
    Step partnerOf(Step step) const { return partners_[step]; }
    /// Whether the call only tells of the stacks, time or inhibition that its application reports anyway.
    bool isEchoed(Step step) const { return echoed_[step]; }

private:
    void pair(Step step, std::vector<Step>& open);
    void findEchoesBefore(Step step);
    bool writesWithin(Step from, Step to, const Call& applied) const;

    const std::vector<Call>& calls_;
    std::vector<Step> partners_;
    std::vector<bool> echoed_;
};

} // namespace effectledger
