#pragma once

#include "applications.h"
#include "log.h"
#include "value_changes.h"

namespace effectledger {

using SeenActors = std::map<std::string, SeenActor, std::less<>>;

/// Goes once through a frame's calls, and works out its causes, their changes and their order.
class FrameCauses {
public:
    FrameCauses(const Frame& frame, SeenActors& actors, Log& log);

    std::vector<Cause> find();

private:
    void take(Step step);
    void takeValue(Step step, SeenActor& actor);
    void takeApplied(Cause& cause, SeenActor& actor);
    void takeCommitted(Cause& cause) const;
    bool takeAboutInstance(Cause& cause, SeenActor& actor);
    void takeTick(Cause& cause, const SeenActor& actor, const SeenInstance& instance);
    void takeStacks(Cause& cause, SeenInstance& instance);
    void takeTime(Cause& cause, SeenInstance& instance) const;
    void claimModifiers(Cause& cause, const SeenActor& actor, const SeenInstance& instance);
    void foreseeInstances(Step step, SeenActor& actor);
    Step floorFor(const SeenInstance* instance) const;
    void putInOrder();

    const std::vector<Call>& calls_;
    double nowSeconds_;
    SeenActors& actors_;
    Log& log_;
    Applications applications_;
    ValueChanges values_;
    std::vector<SeenActor*> actorAt_;
    std::vector<Cause> causes_;
    /// The applications under way, outermost first.
    std::vector<Step> open_;
    /// A tick is nested in nothing, so no cause reaches back past one.
    Step afterLastTick_ = 0;
    /// A `timeChanged` that the change of stacks before it has taken.
    Step restartOfRun_ = noStep;
    /// The lasting applications, by target.
    std::multimap<std::string_view, Step> newcomers_;
};

} // namespace effectledger
