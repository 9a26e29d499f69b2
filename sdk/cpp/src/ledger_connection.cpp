#include "ledger_connection.h"

#include "command_lines.h"

#include <algorithm>

namespace effectledger {

namespace {

/// The text of a flat field of the ledger's JSON, without any quotes.
std::string_view answerField(std::string_view json, std::string_view key) {
    const std::size_t at = json.find('"' + std::string(key) + "\":");
    if (at == std::string_view::npos) {
        return {};
    }
    std::string_view value = json.substr(at + key.size() + 3);
    if (value.substr(0, 1) == "\"") {
        value.remove_prefix(1);
        return value.substr(0, value.find('"'));
    }
    return value.substr(0, value.find_first_of(",}"));
}

std::string summaryOf(const Response& response) {
    return (response.status == 0 ? "no answer" : "status " + std::to_string(response.status)) + ": " + response.body;
}

} // namespace

LedgerConnection::LedgerConnection(const Options& options, Progress& progress, Log& log)
    : options_(options), url_(options.url.substr(0, options.url.find_last_not_of('/') + 1)), progress_(progress),
      log_(log) {}

LedgerConnection::Answer LedgerConnection::post(std::string_view lines) {
    using std::chrono::milliseconds;
    // A token that is being replaced, or a proxy that is starting, may refuse once or twice.
    int refusalsLeft = 3;
    bool away = false;
    for (milliseconds pause(100); !progress_.closing; pause = std::min(pause * 2, milliseconds(5000))) {
        const Response response = options_.transport->exchange({url_ + "/v1/commands", options_.token, lines});
        const int status = response.status;
        if (status == 202) {
            if (away) {
                log_.note("The ledger is back. Sending the spool.");
            }
            return {Outcome::Taken, std::string(answerField(response.body, "receipt"))};
        }
        if (status == 400 || status == 413) {
            return {Outcome::BadLines, summaryOf(response)};
        }
        const bool passes = status == 0 || status == 408 || status == 429 || status >= 500;
        if (!passes && --refusalsLeft == 0) {
            return {Outcome::GivenUp, summaryOf(response)};
        }
        if (passes && !progress_.closing && !std::exchange(away, true)) {
            log_.problem("The ledger is away, so commands wait in the spool (" + summaryOf(response) + ").");
        }
        const milliseconds asked = std::chrono::seconds(std::min(response.retryAfterSeconds, 60));
        progress_.await(progress_.closing, std::max(pause, asked));
    }
    return {Outcome::GivenUp, {}};
}

std::optional<std::string> LedgerConnection::rejectsOf(const std::string& receipt, const std::string& matchForUrl) {
    const std::string url = url_ + "/v1/receipts/" + percentEncoded(receipt) + "?match=" + matchForUrl;
    for (std::chrono::milliseconds pause(50); pause.count() < 5000; pause *= 2) {
        const Response response = options_.transport->exchange({url, options_.token, {}});
        if (response.status == 200 && answerField(response.body, "decided") == "true") {
            return answerField(response.body, "rejected") == "0" ? std::nullopt : std::optional(response.body);
        }
        if ((response.status != 200 && response.status != 503) || progress_.await(progress_.closing, pause)) {
            break;
        }
    }
    return std::nullopt;
}

} // namespace effectledger
