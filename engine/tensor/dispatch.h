#pragma once

#include "engine/tensor/dtype.h"

#include <complex>

namespace flowstep {

using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;
template <>
inline constexpr DType dtypeOf<Complex64> = DType::Complex64;
template <>
inline constexpr DType dtypeOf<Complex128> = DType::Complex128;

template <class T>
inline constexpr bool isComplexType = std::is_same_v<T, Complex64> || std::is_same_v<T, Complex128>;

template <class... T>
struct TypeList {};

// Kernels are compiled for these few types; `computeType` says how the narrow ones reach them.
using FloatTypes = TypeList<float, double>;
using IndexTypes = TypeList<std::int32_t, std::int64_t>;
using RealTypes = TypeList<float, double, std::int32_t, std::int64_t>;
using InexactTypes = TypeList<float, double, Complex64, Complex128>;
using NumberTypes = TypeList<float, double, std::int32_t, std::int64_t, Complex64, Complex128>;
using PlainTypes =
    TypeList<float, double, std::int32_t, std::int64_t, Complex64, Complex128, Half, std::int8_t,
             std::int16_t, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, bool>;

/// The type to compute in. Casting the result back rounds or wraps as the narrow type would.
constexpr DType computeType(DType dtype) {
    switch (storageType(dtype)) {
    case DType::Float16:
        return DType::Float32;
    case DType::Int8:
    case DType::Int16:
    case DType::UInt8:
    case DType::UInt16:
        return DType::Int32;
    case DType::UInt32:
    case DType::UInt64:
        return DType::Int64;
    default:
        return storageType(dtype);
    }
}

/// Calls `body.operator()<T>()` for the T in the list that is `dtype`:
/// `dispatch(FloatTypes{}, x.dtype(), [&]<class T>() { ... })`.
template <class... T, class Body>
void dispatch(TypeList<T...>, DType dtype, Body&& body) {
    const DType stored = storageType(dtype);
    if (!((stored == dtypeOf<T> && (body.template operator()<T>(), true)) || ...))
        fail(ErrorCode::Unimplemented, "This op cannot compute with {} values.", dtype);
}

} // namespace flowstep
