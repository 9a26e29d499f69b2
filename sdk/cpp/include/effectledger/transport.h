#pragma once

#include <string>
#include <string_view>

namespace effectledger {

struct Request {
    std::string url;
    /// If not empty, goes in the header `Authorization: Bearer TOKEN`.
    std::string_view token;
    /// If empty the request is a GET. Otherwise it is a POST of `application/x-ndjson`.
    std::string_view body;
};

struct Response {
    /// 0 if no answer came. The body may then say why.
    int status = 0;
    std::string body;
    /// The header `Retry-After`, or 0.
    int retryAfterSeconds = 0;
};

/// One HTTP exchange. The client does the batching and the retries.
class Transport {
public:
    virtual ~Transport() = default;

    /// Blocks until the answer or a timeout. Called on the client's own thread, one request at a time.
    virtual Response exchange(const Request& request) = 0;

    /// Makes this and every later `exchange` return soon. Called from another thread.
    virtual void cancel() = 0;
};

} // namespace effectledger
