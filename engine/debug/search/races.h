#pragma once

#include "engine/debug/search/move.h"

#include <span>

namespace flowstep::search {

/// The pairs of conflicting moves that nothing else orders, where the later is at `from` or beyond.
std::vector<Race> findRaces(std::span<const Move> moves, int from);

/// The first two conflicting ops that two schedules fire in opposite orders, in the order of `one`.
/// Empty if they differ only in Python code, or only far from where they part.
std::vector<std::string> findSwappedOps(std::span<const Move> one, std::span<const Move> other);

} // namespace flowstep::search
