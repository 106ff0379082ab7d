#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace flowstep {

/// While it lives, this thread's arithmetic takes subnormal numbers for zero, as TensorFlow's
/// kernels do.
class SubnormalsAsZero {
#ifdef __x86_64__
public:
    SubnormalsAsZero() { _mm_setcsr(m_before | zeroResults | zeroOperands); }
    ~SubnormalsAsZero() { _mm_setcsr(m_before); }
    SubnormalsAsZero(const SubnormalsAsZero&) = delete;
    SubnormalsAsZero& operator=(const SubnormalsAsZero&) = delete;

private:
    static constexpr unsigned zeroResults = 0x8000;
    static constexpr unsigned zeroOperands = 0x40;
    unsigned m_before = _mm_getcsr();
#endif
};

} // namespace flowstep
