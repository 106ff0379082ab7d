#pragma once

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string_view>

namespace flowstep {

/// TensorFlow builds no node with any other character in its name, though a file may hold one.
inline bool hasOnlyNameLetters(std::string_view name) {
    return std::ranges::all_of(name, [](char letter) {
        return absl::ascii_isalnum(letter) ||
               std::string_view("_.-/").find(letter) != std::string_view::npos;
    });
}

} // namespace flowstep
