#pragma once

#include "effectledger/client.h"
#include "support.h"

#include <atomic>
#include <mutex>

/// A transport that answers as the ledger does, and keeps what it takes and what its clients log.
class MockLedger final : public effectledger::Transport, public std::enable_shared_from_this<MockLedger> {
public:
    static constexpr std::string_view token = "0123456789abcdef-secret";

    /// What it answers a POST with. The body of a refusal quotes the token, as a proxy's might.
    std::atomic<int> status{202};
    std::atomic<bool> rejects{false};
    std::atomic<int> posts{0};

    effectledger::Options optionsFor(const std::string& match, const Scratch& scratch) {
        effectledger::Options options;
        options.match = match;
        options.url = "http://ledger.invalid/";
        options.token = std::string(token) + "\r\n";
        options.transport = shared_from_this();
        options.folder = scratch.path();
        options.bufferBytes = 1U << 16U;
        options.longFrameSeconds = 100;
        options.log = [this](effectledger::Severity, std::string_view message) {
            keep(log_, std::string(message) + '\n');
        };
        return options;
    }

    effectledger::Response exchange(const effectledger::Request& request) override {
        if (request.token != token) {
            return {401, {}};
        }
        if (request.body.empty()) {
            keep(receiptUrls_, request.url + '\n');
            return {200, rejects ? R"({"decided":true,"remaining":0,"rejected":1,"reasons":{"unknown-rules":1}})"
                                 : R"({"decided":true,"remaining":0,"rejected":0})"};
        }
        const int answer = request.url == "http://ledger.invalid/v1/commands" ? status.load() : 404;
        ++posts;
        if (answer != 202 || contains(request.body, "Poison")) {
            return {answer == 202 ? 400 : answer, "Not with Bearer " + std::string(token)};
        }
        keep(taken_, request.body);
        return {202, R"({"accepted":1,"receipt":"0:1-2"})"};
    }

    void cancel() override {}

    std::string taken() const { return read(taken_); }
    std::string log() const { return read(log_); }
    std::string receiptUrls() const { return read(receiptUrls_); }

private:
    void keep(std::string& text, std::string_view more) {
        const std::lock_guard<std::mutex> lock(mutex_);
        text += more;
    }

    std::string read(const std::string& text) const {
        const std::lock_guard<std::mutex> lock(mutex_);
        return text;
    }

    mutable std::mutex mutex_;
    std::string taken_;
    std::string log_;
    std::string receiptUrls_;
};
