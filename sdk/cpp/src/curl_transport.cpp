#include "effectledger/curl_transport.h"

#include <array>
#include <atomic>
#include <curl/curl.h>
#include <utility>

namespace effectledger {

namespace {

class CurlTransport final : public Transport {
public:
    explicit CurlTransport(std::string caFile) : caFile_(std::move(caFile)) {}

    Response exchange(const Request& request) override {
        // Here and not in the constructor, which runs on the game's thread.
        static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
        if (!curl_ && initialised == CURLE_OK) {
            curl_.reset(curl_easy_init());
        }
        Response response;
        if (!curl_) {
            response.body = "libcurl could not be started";
            return response;
        }
        curl_slist* headers = curl_slist_append(nullptr, "Expect:");
        if (!request.token.empty()) {
            headers = curl_slist_append(headers, ("Authorization: Bearer " + std::string(request.token)).c_str());
        }
        CURL* curl = curl_.get();
        curl_easy_reset(curl);
        if (!request.body.empty()) {
            headers = curl_slist_append(headers, "Content-Type: application/x-ndjson");
            curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
            curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
        }
        if (!caFile_.empty()) {
            curl_easy_setopt(curl, CURLOPT_CAINFO, caFile_.c_str());
            curl_easy_setopt(curl, CURLOPT_CAPATH, static_cast<const char*>(nullptr));
        }
        error_.front() = '\0';
        curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, error_.data());
        curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
        curl_easy_setopt(curl, CURLOPT_TIMEOUT, 60L);
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
        curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
        curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, isCancelled);
        curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &cancelled_);

        const CURLcode result = curl_easy_perform(curl);
        curl_slist_free_all(headers);
        if (result != CURLE_OK) {
            response.body = error_.front() != '\0' ? error_.data() : curl_easy_strerror(result);
            return response;
        }
        long status = 0;
        curl_off_t retryAfter = 0;
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retryAfter);
        response.status = static_cast<int>(status);
        response.retryAfterSeconds = static_cast<int>(retryAfter);
        return response;
    }

    void cancel() override { cancelled_ = true; }

private:
    static std::size_t keep(char* data, std::size_t size, std::size_t count, void* destination) {
        constexpr std::size_t maxAnswerBytes = 65'536;
        auto& body = *static_cast<std::string*>(destination);
        if (body.size() < maxAnswerBytes) {
            body.append(data, size * count);
        }
        return size * count;
    }

    static int isCancelled(void* flag, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        return *static_cast<std::atomic<bool>*>(flag) ? 1 : 0;
    }

    std::string caFile_;
    std::array<char, CURL_ERROR_SIZE> error_{};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_{nullptr, curl_easy_cleanup};
    std::atomic<bool> cancelled_{false};
};

} // namespace

std::shared_ptr<Transport> makeCurlTransport(std::string caFile) {
    return std::make_shared<CurlTransport>(std::move(caFile));
}

} // namespace effectledger
