#pragma once

#include <cstdint>
#include <string_view>

namespace flowstep {

/// The hash that FarmHash calls Fingerprint64, and that TensorFlow's fast buckets come from.
std::uint64_t fingerprint(std::string_view text);

} // namespace flowstep
