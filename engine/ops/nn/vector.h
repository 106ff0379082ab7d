#pragma once

namespace flowstep::nn {

/// GCC drops the attribute from a plain alias of a template's parameter.
template <class T, int bytes>
struct VectorOf {
    using Type [[gnu::vector_size(bytes)]] = T;
};

/// Numbers side by side, on which operators work lane by lane. Passed by value, it would not suit
/// every function of FLOWSTEP_VECTORISED.
template <class T, int bytes>
using Vector = typename VectorOf<T, bytes>::Type;

} // namespace flowstep::nn
