#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

namespace flowstep {

using RangeBody = absl::FunctionRef<void(std::int64_t begin, std::int64_t end)>;

/// Covers [0, count) with ranges, on all cores if the work is worth it. One item costs about as
/// much as `itemCost` additions. The ranges never depend on the number of cores. The body must not
/// throw.
void parallelFor(std::int64_t count, std::int64_t itemCost, RangeBody body);

/// How many threads a big kernel uses. Those of oneDNN may round otherwise with another number.
int kernelThreadCount();
/// For the kernels that this thread calls.
void setKernelThreadCount(int count);

} // namespace flowstep

/// Compiles a function for several kinds of vector unit, of which the loader picks this machine's.
/// None fuses a multiplication with an addition, so all round alike.
#if defined(__x86_64__) && !defined(__clang__) && !defined(_GLIBCXX_TSAN)
#define FLOWSTEP_VECTORISED [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define FLOWSTEP_VECTORISED
#endif
