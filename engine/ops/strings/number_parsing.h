#pragma once

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <optional>
#include <string>

namespace flowstep {

/// Reads a number as TensorFlow's ops do. They take a plus sign only before a real number, spell
/// infinity only as "inf", and read nothing but spaces as the real number 0.
template <class T>
std::optional<T> parseNumber(const std::string& text) {
    T number{};
    bool isValid = false;
    if constexpr (std::is_integral_v<T>) {
        isValid = text.find('+') == std::string::npos && absl::SimpleAtoi(text, &number);
    } else {
        constexpr std::size_t maxLength = 31;
        const bool isHexFraction = text.find_first_of("xX") != std::string::npos &&
                                   text.find_first_of(".pP") != std::string::npos;
        if (text.empty() || text.size() > maxLength || isHexFraction ||
            text.find_first_of("yY(") != std::string::npos)
            return std::nullopt;
        if (absl::StripAsciiWhitespace(text).empty())
            return number;
        if constexpr (std::is_same_v<T, float>)
            isValid = absl::SimpleAtof(text, &number);
        else
            isValid = absl::SimpleAtod(text, &number);
    }
    return isValid ? std::optional(number) : std::nullopt;
}

} // namespace flowstep
