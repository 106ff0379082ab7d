#include "engine/tensor/dtype.h"

#include <array>

namespace flowstep {
namespace {

enum class Kind { Other, Floating, Signed, Unsigned, Complex, Handle };

struct DTypeTraits {
    std::string_view name = "invalid";
    std::size_t width = 0;
    Kind kind = Kind::Other;
};

[[gnu::always_inline]] constexpr DTypeTraits traitsOf(DType dtype) {
    switch (dtype) {
    case DType::Float16:
        return {"float16", 2, Kind::Floating};
    case DType::Float32:
        return {"float32", 4, Kind::Floating};
    case DType::Float64:
        return {"float64", 8, Kind::Floating};
    case DType::Int8:
        return {"int8", 1, Kind::Signed};
    case DType::Int16:
        return {"int16", 2, Kind::Signed};
    case DType::Int32:
        return {"int32", 4, Kind::Signed};
    case DType::Int64:
        return {"int64", 8, Kind::Signed};
    case DType::UInt8:
        return {"uint8", 1, Kind::Unsigned};
    case DType::UInt16:
        return {"uint16", 2, Kind::Unsigned};
    case DType::UInt32:
        return {"uint32", 4, Kind::Unsigned};
    case DType::UInt64:
        return {"uint64", 8, Kind::Unsigned};
    case DType::QInt8:
        return {"qint8", 1};
    case DType::QUInt8:
        return {"quint8", 1};
    case DType::QInt16:
        return {"qint16", 2};
    case DType::QUInt16:
        return {"quint16", 2};
    case DType::QInt32:
        return {"qint32", 4};
    case DType::Complex64:
        return {"complex64", 8, Kind::Complex};
    case DType::Complex128:
        return {"complex128", 16, Kind::Complex};
    case DType::Bool:
        return {"bool", 1};
    case DType::String:
        return {"string"};
    case DType::Resource:
        return {"resource", 0, Kind::Handle};
    case DType::Variant:
        return {"variant", 0, Kind::Handle};
    case DType::Invalid:
        break;
    }
    return {};
}

} // namespace

std::span<const DType> allDTypes() {
    using enum DType;
    static constexpr std::array all{Float16,    Float32, Float64, Int8,     Int16,   Int32,
                                    Int64,      UInt8,   UInt16,  UInt32,   UInt64,  Complex64,
                                    Complex128, Bool,    String,  Resource, Variant, QInt8,
                                    QUInt8,     QInt16,  QUInt16, QInt32};
    return all;
}

std::string_view toString(DType dtype) {
    return traitsOf(dtype).name;
}

std::optional<DType> dtypeNamed(std::string_view name) {
    for (const DType dtype : allDTypes())
        if (toString(dtype) == name)
            return dtype;
    return std::nullopt;
}

std::size_t byteWidth(DType dtype) {
    return traitsOf(dtype).width;
}
bool isFloating(DType dtype) {
    return traitsOf(dtype).kind == Kind::Floating;
}
bool isInteger(DType dtype) {
    return traitsOf(dtype).kind == Kind::Signed || isUnsigned(dtype);
}
bool isUnsigned(DType dtype) {
    return traitsOf(dtype).kind == Kind::Unsigned;
}
bool isComplex(DType dtype) {
    return traitsOf(dtype).kind == Kind::Complex;
}
bool isHandle(DType dtype) {
    return traitsOf(dtype).kind == Kind::Handle;
}

} // namespace flowstep
