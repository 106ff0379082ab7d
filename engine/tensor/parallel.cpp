#include "engine/tensor/parallel.h"

#include <algorithm>
#include <omp.h>

namespace flowstep {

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
#pragma omp parallel for schedule(static)
    for (std::int64_t begin = 0; begin < count; begin += step)
        body(begin, std::min(begin + step, count));
}

int kernelThreadCount() {
    return omp_get_max_threads();
}

void setKernelThreadCount(int count) {
    constexpr int mostThreads = 512;
    omp_set_num_threads(std::clamp(count, 1, mostThreads));
}

} // namespace flowstep
