#include "engine/recording/password_mask.h"

#include <algorithm>

namespace flowstep {
namespace {

/// Values and messages are often cut short, so any part of a password that is this long counts.
constexpr std::size_t pieceBytes = 8;

/// As it stands in Python's `repr` of a string, or of bytes.
std::string asQuoted(std::string_view text, bool isBytes, bool escapesQuotes) {
    std::string spelt;
    for (const unsigned char letter : text) {
        if (letter == '\\' || (escapesQuotes && letter == '\''))
            spelt += '\\';
        spelt += isBytes && letter >= 0x80 ? fmt::format("\\x{:02x}", letter)
                                           : std::string(1, static_cast<char>(letter));
    }
    return spelt;
}

} // namespace

void PasswordMask::add(const std::string& password) {
    const std::size_t first = password.find_first_not_of(" \t");
    if (first == std::string::npos)
        return;
    const std::string core = password.substr(first, password.find_last_not_of(" \t") + 1 - first);
    for (const std::string& form : {core, asQuoted(core, false, false), asQuoted(core, false, true),
                                    asQuoted(core, true, false), asQuoted(core, true, true)}) {
        const std::size_t length = std::min(form.size(), pieceBytes);
        m_lengths.insert(length);
        for (std::size_t start = 0; start + length <= form.size(); ++start)
            m_pieces.insert(form.substr(start, length));
    }
}

std::optional<std::string> PasswordMask::masked(std::string_view text) const {
    if (m_pieces.empty())
        return std::nullopt;
    std::string result;
    std::size_t hiddenUpTo = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const bool followsMask = place > 0 && place <= hiddenUpTo;
        for (const std::size_t length : m_lengths)
            if (m_pieces.contains(text.substr(place, length)))
                hiddenUpTo = std::max(hiddenUpTo, place + length);
        if (place >= hiddenUpTo)
            result += text[place];
        else if (!followsMask)
            result += "********";
    }
    return hiddenUpTo > 0 ? std::optional(result) : std::nullopt;
}

} // namespace flowstep
