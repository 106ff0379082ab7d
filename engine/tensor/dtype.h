#pragma once

#include "engine/tensor/error.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace flowstep {

/// The numbers are those of TensorFlow's DataType, so they can go into files as they are.
enum class DType : std::uint8_t {
    Invalid = 0,
    Float32 = 1,
    Float64 = 2,
    Int32 = 3,
    UInt8 = 4,
    Int16 = 5,
    Int8 = 6,
    String = 7,
    Complex64 = 8,
    Int64 = 9,
    Bool = 10,
    QInt8 = 11,
    QUInt8 = 12,
    QInt32 = 13,
    QInt16 = 15,
    QUInt16 = 16,
    UInt16 = 17,
    Complex128 = 18,
    Float16 = 19,
    Resource = 20,
    Variant = 21,
    UInt32 = 22,
    UInt64 = 23,
};

std::span<const DType> allDTypes();
std::string_view toString(DType dtype);
std::optional<DType> dtypeNamed(std::string_view name);

/// Bytes per element; 0 for strings and handles, which are not plain bytes.
std::size_t byteWidth(DType dtype);
bool isFloating(DType dtype);
bool isInteger(DType dtype);
bool isUnsigned(DType dtype);
bool isComplex(DType dtype);
bool isHandle(DType dtype);

/// A quantized type is stored and read as an integer type, but has no arithmetic.
constexpr DType storageType(DType dtype) {
    switch (dtype) {
    case DType::QInt8:
        return DType::Int8;
    case DType::QUInt8:
        return DType::UInt8;
    case DType::QInt16:
        return DType::Int16;
    case DType::QUInt16:
        return DType::UInt16;
    case DType::QInt32:
        return DType::Int32;
    default:
        return dtype;
    }
}

using Half = _Float16;

/// `engine/tensor/dispatch.h` adds the complex types, to keep <complex> out of this header.
template <class T>
inline constexpr DType dtypeOf = DType::Invalid;
template <>
inline constexpr DType dtypeOf<Half> = DType::Float16;
template <>
inline constexpr DType dtypeOf<float> = DType::Float32;
template <>
inline constexpr DType dtypeOf<double> = DType::Float64;
template <>
inline constexpr DType dtypeOf<std::int8_t> = DType::Int8;
template <>
inline constexpr DType dtypeOf<std::int16_t> = DType::Int16;
template <>
inline constexpr DType dtypeOf<std::int32_t> = DType::Int32;
template <>
inline constexpr DType dtypeOf<std::int64_t> = DType::Int64;
template <>
inline constexpr DType dtypeOf<std::uint8_t> = DType::UInt8;
template <>
inline constexpr DType dtypeOf<std::uint16_t> = DType::UInt16;
template <>
inline constexpr DType dtypeOf<std::uint32_t> = DType::UInt32;
template <>
inline constexpr DType dtypeOf<std::uint64_t> = DType::UInt64;
template <>
inline constexpr DType dtypeOf<bool> = DType::Bool;
template <>
inline constexpr DType dtypeOf<std::string> = DType::String;

} // namespace flowstep

template <>
struct fmt::formatter<flowstep::DType> : flowstep::ToStringFormatter {};
