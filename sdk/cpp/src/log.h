#pragma once

#include "effectledger/options.h"

#include <mutex>
#include <set>
#include <string>

namespace effectledger {

/// The client's only way to speak, and so the one place that keeps the token out of messages.
class Log {
public:
    explicit Log(const Options& options) : write_(options.log), token_(options.token) {}

    void note(std::string message) { say(Severity::Note, std::move(message)); }
    void problem(std::string message) { say(Severity::Problem, std::move(message)); }
    /// For what may happen in every frame: says only the first message on each topic.
    void problemOnce(std::string_view topic, std::string message);

private:
    void say(Severity severity, std::string message);

    std::function<void(Severity, std::string_view)> write_;
    std::string token_;
    std::mutex mutex_;
    std::set<std::string, std::less<>> topics_;
};

} // namespace effectledger
