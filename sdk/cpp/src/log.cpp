#include "log.h"

#include <algorithm>
#include <cstdio>

namespace effectledger {

void Log::problemOnce(std::string_view topic, std::string message) {
    std::unique_lock<std::mutex> lock(mutex_);
    const bool first = topics_.emplace(topic).second;
    lock.unlock();
    if (first) {
        problem(std::move(message));
    }
}

void Log::say(Severity severity, std::string message) {
    // A proxy's error page may quote the request. Cutting comes after this, so that no part of the token is left.
    for (std::size_t at = 0; !token_.empty() && (at = message.find(token_, at)) != std::string::npos; at += 3) {
        message.replace(at, token_.size(), "***");
    }
    constexpr std::size_t maxMessageBytes = 1000;
    if (message.size() > maxMessageBytes) {
        message.replace(maxMessageBytes, std::string::npos, "...");
    }
    const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' '; };
    std::replace_if(message.begin(), message.end(), isControl, ' ');

    const std::lock_guard<std::mutex> lock(mutex_);
    if (write_) {
        write_(severity, message);
    } else {
        std::fprintf(stderr, "effect-ledger: %s\n", message.c_str());
    }
}

} // namespace effectledger
