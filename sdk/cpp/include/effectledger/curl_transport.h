#pragma once

#include "effectledger/transport.h"

#include <memory>

namespace effectledger {

/// HTTP and HTTPS through libcurl, on a connection that is kept open. It follows no redirect.
std::shared_ptr<Transport> makeCurlTransport();

} // namespace effectledger
