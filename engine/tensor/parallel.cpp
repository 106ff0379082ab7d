#include "engine/tensor/parallel.h"

#include "engine/tensor/helper_pool.h"

#include <algorithm>
#include <omp.h>
#include <pthread.h>

namespace flowstep {
namespace {

/// The cores belong to the process, and so does this. It is never destroyed, as a thread may be in
/// a kernel when the process ends.
HelperPool& helpersOfProcess() {
    static HelperPool* pool = [] {
        // A forked process has none of the threads, and their locks may be held for good.
        pthread_atfork(nullptr, nullptr, [] { pool = new HelperPool(pool->size()); });
        return new HelperPool(omp_get_max_threads() - 1);
    }();
    return *pool;
}

} // namespace

void forEachPiece(std::int64_t count, PieceBody body) {
    if (count > 1 && helpersOfProcess().tryRun(count, body))
        return;
    for (std::int64_t piece = 0; piece < count; ++piece)
        body(piece);
}

void parallelFor(std::int64_t count, std::int64_t itemCost, RangeBody body) {
    constexpr std::int64_t rangeCost = 65'536;
    constexpr std::int64_t fewestRanges = 4;
    constexpr std::int64_t fewItems = 256;
    // Even the division counts, for a small op.
    const std::int64_t step = count < fewItems && itemCost < fewItems
                                  ? fewItems
                                  : std::max<std::int64_t>(rangeCost / std::max(itemCost, 1L), 1);
    if (count < fewestRanges * step) {
        if (count > 0)
            body(0, count);
        return;
    }
    forEachPiece((count + step - 1) / step, [&](std::int64_t piece) {
        body(piece * step, std::min((piece + 1) * step, count));
    });
}

WithoutOpenMp::WithoutOpenMp() : m_threadsBefore(omp_get_max_threads()) {
    helpersOfProcess(); // It must count the cores before they are hidden.
    omp_set_num_threads(1);
}

WithoutOpenMp::~WithoutOpenMp() {
    omp_set_num_threads(m_threadsBefore);
}

} // namespace flowstep
