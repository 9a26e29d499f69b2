#pragma once

#include "effectledger/transport.h"

#include <memory>
#include <string>

namespace effectledger {

/// HTTP and HTTPS through libcurl, on a connection that is kept open. It follows no redirect.
/// `caFile` is the path of a private CA's certificate, in PEM. If it is empty, the system's CAs are trusted.
std::shared_ptr<Transport> makeCurlTransport(std::string caFile = {});

} // namespace effectledger
