#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

// Work is cut into pieces by its size alone, and never by the number of cores. So each piece rounds
// alike wherever it runs.
namespace flowstep {

using PieceBody = absl::FunctionRef<void(std::int64_t piece)>;
using RangeBody = absl::FunctionRef<void(std::int64_t begin, std::int64_t end)>;

/// Does each piece once, on whichever cores are free. Within a piece, it uses only that core.
void forEachPiece(std::int64_t count, PieceBody body);

/// Covers [0, count) with ranges, as pieces if the work is worth it. One item costs about as much
/// as `itemCost` additions.
void parallelFor(std::int64_t count, std::int64_t itemCost, RangeBody body);

/// Where a piece begins, if so many items are shared out evenly among so many pieces.
inline std::int64_t startOfPiece(std::int64_t piece, std::int64_t pieces, std::int64_t items) {
    return piece * items / pieces;
}

/// While it lives, oneDNN starts no threads for this one. They would spin on a busy core, and cut
/// up a sum by their number.
class WithoutOpenMp {
public:
    WithoutOpenMp();
    ~WithoutOpenMp();
    WithoutOpenMp(const WithoutOpenMp&) = delete;
    WithoutOpenMp& operator=(const WithoutOpenMp&) = delete;

private:
    int m_threadsBefore;
};

} // namespace flowstep

#if defined(__x86_64__) && !defined(__clang__) && !defined(_GLIBCXX_TSAN)
/// Compiles a function for several kinds of vector unit, of which the loader picks this machine's.
/// None fuses a multiplication with an addition, so all round alike.
#define FLOWSTEP_VECTORISED [[gnu::target_clones("avx2", "default"), gnu::flatten]]
/// The same for sums of products, which are fused where the machine can, as oneDNN's are.
#define FLOWSTEP_FUSED                                                                             \
    [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define FLOWSTEP_VECTORISED
#define FLOWSTEP_FUSED
#endif
