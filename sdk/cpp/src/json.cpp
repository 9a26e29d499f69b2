#include "json.h"

#include <cstdint>

namespace effectledger {

namespace {

constexpr std::size_t maxNameBytes = 256;

/// The length of the well-formed character that `text` begins with, or 0. The ranges are those of RFC 3629.
std::size_t utf8Length(std::string_view text) {
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U; };
    const unsigned lead = byte(0);
    if (lead < 0x80) {
        return 1;
    }
    const unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (lead < 0xC2 || lead > 0xF4 || byte(1) < least || byte(1) > most) {
        return 0;
    }
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t at = 2; at < length; ++at) {
        if ((byte(at) & 0xC0U) != 0x80) {
            return 0;
        }
    }
    return length;
}

void appendHexByte(std::string& out, unsigned byte) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    out += digits[(byte >> 4U) & 15U];
    out += digits[byte & 15U];
}

/// Names that differ must stay different, so a stray byte is spelt out, and a name that is cut ends in a hash (FNV-1a).
std::string wellFormedName(std::string_view text) {
    std::string name = text.empty() ? "Unnamed" : "";
    for (std::size_t at = 0; at < text.size() && name.size() <= maxNameBytes;) {
        const std::size_t length = utf8Length(text.substr(at));
        if (length == 0) {
            appendHexByte(name += '%', static_cast<unsigned char>(text[at++]));
        } else {
            name += text.substr(at, length);
            at += length;
        }
    }
    if (name.size() <= maxNameBytes) {
        return name;
    }
    std::size_t kept = maxNameBytes - 9;
    while ((static_cast<unsigned char>(name[kept]) & 0xC0U) == 0x80) {
        --kept;
    }
    name.replace(kept, std::string::npos, "~");
    std::uint32_t hash = 2166136261U;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    }
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        appendHexByte(name, hash >> shift);
    }
    return name;
}

} // namespace

std::string foldedName(std::string_view text) {
    std::string name = wellFormedName(text);
    for (char& c : name) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return name;
}

void appendJsonName(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : wellFormedName(text)) {
        // One form of escape for all, which the spool's reader relies on.
        if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
            appendHexByte(out += "\\u00", static_cast<unsigned char>(c));
        } else {
            out += c;
        }
    }
    out += '"';
}

} // namespace effectledger
