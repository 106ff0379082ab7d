#pragma once

#include <string>
#include <string_view>

namespace flowstep {

/// Rewrites the records in a block of a version 1 recording as those of version 2. Fails with
/// DataLoss if they are malformed.
std::string migrateVersion1(std::string_view block);

} // namespace flowstep
