#include "command_lines.h"

#include <cstdio>
#include <random>

namespace effectledger {

CommandLines::CommandLines(std::string_view match, std::string_view nonce)
    : identity_(JsonObject().name("match", match).name("nonce", nonce).fields()) {}

void CommandLines::setTime(double seconds) {
    char digits[32];
    const double rounded = std::round(seconds * 1e6) / 1e6;
    time_.assign(digits, std::to_chars(digits, digits + sizeof digits, rounded, std::chars_format::fixed).ptr);
}

void CommandLines::add(std::string_view type, const JsonObject& fields) {
    constexpr std::size_t maxFieldsBytes = 60'000;
    if (fields.fields().size() > maxFieldsBytes) {
        ++oversized_;
        leaveGap();
        return;
    }
    ++lastSeq_;
    addLine("seq", type, fields);
}

void CommandLines::addSalted(std::string_view type, JsonObject fields) {
    // Straight from the system: with a seeded generator, the salts that stay would give away one that was erased.
    std::random_device random;
    char salt[33];
    std::snprintf(salt, sizeof salt, "%08x%08x%08x%08x", random(), random(), random(), random());
    add(type, fields.name("salt", salt));
}

void CommandLines::leaveGap() {
    ++lastSeq_;
    hasGap_ = true;
}

void CommandLines::addEnd(const JsonObject& fields) {
    if (hasGap_) {
        // A numbered end would wait behind the gap for commands that will never come.
        addLine("ifLastSeq", "end", fields);
    } else {
        add("end", fields);
    }
}

void CommandLines::addLine(std::string_view numberKey, std::string_view type, const JsonObject& fields) {
    text_.append("{").append(identity_).append(",\"").append(numberKey).append("\":");
    appendJsonNumber(text_, lastSeq_);
    text_.append(",\"t\":").append(time_).append(",\"type\":\"").append(type).append("\"");
    if (!fields.fields().empty()) {
        text_.append(",").append(fields.fields());
    }
    text_.append("}\n");
    ++count_;
}

// No string holds a bare quote, so the first of each of these keys is the command's own.

bool CommandLines::isOfType(std::string_view line, std::string_view type) {
    constexpr std::string_view key = ",\"type\":\"";
    const std::size_t at = line.find(key);
    return at != std::string_view::npos && line.substr(at + key.size(), type.size()) == type;
}

std::string CommandLines::matchForUrl(std::string_view line) {
    constexpr std::string_view key = "{\"match\":\"";
    constexpr std::string_view escape = "\\u00";
    std::string_view rest = line.substr(0, key.size()) == key ? line.substr(key.size()) : "";
    rest = rest.substr(0, rest.find('"'));
    std::string encoded;
    for (std::size_t at = rest.find(escape); at != std::string_view::npos; at = rest.find(escape)) {
        const std::string_view digits = rest.substr(at + escape.size(), 2);
        encoded.append(percentEncoded(rest.substr(0, at))).append("%").append(digits);
        rest.remove_prefix(at + escape.size() + digits.size());
    }
    return encoded + percentEncoded(rest);
}

std::string CommandLines::endAfter(std::string_view line) {
    constexpr std::string_view key = ",\"seq\":";
    const std::size_t at = line.find(key);
    if (at == std::string_view::npos) {
        return {};
    }
    const std::string_view rest = line.substr(at + key.size());
    return std::string(line.substr(0, at)) + ",\"ifLastSeq\":" + std::string(rest.substr(0, rest.find(','))) +
           ",\"type\":\"end\"}\n";
}

std::string percentEncoded(std::string_view text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string encoded;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if ((c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_') {
            encoded += c;
        } else {
            encoded.append({'%', digits[byte >> 4U], digits[byte & 15U]});
        }
    }
    return encoded;
}

} // namespace effectledger
