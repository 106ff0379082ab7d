#include "engine/formats/tensor_proto.h"

#include "engine/formats/messages.h"
#include "engine/formats/proto/tensor.pb.h"
#include "engine/formats/repeated_field.h"
#include "engine/graph/repeated_constant.h"

#include <algorithm>

namespace flowstep::formats {
namespace {

constexpr int firstRefType = 100;

/// For lists that hold the parts or the bits of the values.
Tensor reinterpreted(const Tensor& parts, DType dtype) {
    const std::string_view bytes = rawBytes(parts);
    return tensorFromBytes(dtype, {static_cast<std::int64_t>(bytes.size() / byteWidth(dtype))},
                           bytes);
}

template <class List>
void listAs(const Tensor& values, List& list) {
    using T = typename List::value_type;
    const Tensor converted = values.cast(dtypeOf<T>);
    list.Add(converted.values<T>().begin(), converted.values<T>().end());
}

/// The reverse of `listedValues`.
void listValues(const Tensor& values, proto::TensorProto& message) {
    switch (values.dtype()) {
    case DType::Float16:
        return listAs(reinterpreted(values, DType::UInt16), *message.mutable_half_val());
    case DType::Float32:
        return listAs(values, *message.mutable_float_val());
    case DType::Float64:
        return listAs(values, *message.mutable_double_val());
    case DType::Complex64:
        return listAs(reinterpreted(values, DType::Float32), *message.mutable_scomplex_val());
    case DType::Complex128:
        return listAs(reinterpreted(values, DType::Float64), *message.mutable_dcomplex_val());
    case DType::Int64:
        return listAs(values, *message.mutable_int64_val());
    case DType::UInt32:
        return listAs(values, *message.mutable_uint32_val());
    case DType::UInt64:
        return listAs(values, *message.mutable_uint64_val());
    case DType::Bool:
        return listAs(values, *message.mutable_bool_val());
    case DType::String:
        return listAs(values, *message.mutable_string_val());
    default:
        return listAs(values, *message.mutable_int_val());
    }
}

/// Whether TensorFlow's Python side writes several values of this dtype as raw bytes.
bool isWrittenRaw(DType dtype) {
    return (isFloating(dtype) || isInteger(dtype)) && dtype != DType::Float16 &&
           dtype != DType::UInt16;
}

void encodeType(const Tensor& tensor, proto::TensorProto& message) {
    require(!isHandle(tensor.dtype()), "A handle cannot be written to a file.");
    message.set_dtype(static_cast<proto::DataType>(tensor.dtype()));
    encodeShape(tensor.shape(), *message.mutable_tensor_shape());
}

} // namespace

Tensor listedValues(const proto::TensorProto& message, DType dtype) {
    switch (dtype) {
    case DType::Float16:
        return reinterpreted(vectorOf(message.half_val()).cast(DType::UInt16), dtype);
    case DType::Float32:
        return vectorOf(message.float_val());
    case DType::Float64:
        return vectorOf(message.double_val());
    case DType::Complex64:
        return reinterpreted(vectorOf(message.scomplex_val()), dtype);
    case DType::Complex128:
        return reinterpreted(vectorOf(message.dcomplex_val()), dtype);
    case DType::Int64:
        return vectorOf(message.int64_val());
    case DType::UInt32:
        return vectorOf(message.uint32_val());
    case DType::UInt64:
        return vectorOf(message.uint64_val());
    case DType::Bool:
        return vectorOf(message.bool_val());
    case DType::String:
        return vectorOf(message.string_val());
    default:
        return vectorOf(message.int_val()).cast(dtype);
    }
}

DType decodeDType(int number) {
    const int plain = number > firstRefType ? number - firstRefType : number;
    for (const DType dtype : allDTypes())
        if (static_cast<int>(dtype) == plain)
            return dtype;
    fail(ErrorCode::Unimplemented, "Flowstep has no data type {} ({}).", number,
         proto::DataType_Name(number));
}

PartialShape decodeShape(const proto::TensorShapeProto& message) {
    if (message.unknown_rank())
        return {};
    require(message.dim_size() <= maxRank, "A shape cannot have {} axes.", message.dim_size());
    Dims dims;
    for (const auto& dim : message.dim())
        dims.push_back(std::max(dim.size(), unknownSize));
    return dims;
}

Tensor decodeTensor(const proto::TensorProto& message) {
    const DType dtype = decodeDType(message.dtype());
    const PartialShape shape = decodeShape(message.tensor_shape());
    require(shape.isFullyKnown() && !isHandle(dtype), "A stored tensor cannot be {} of shape {}.",
            dtype, shape);
    if (!message.tensor_content().empty())
        return tensorFromBytes(dtype, shape.toShape(), message.tensor_content());
    return repeatedTo(listedValues(message, dtype), shape.toShape());
}

Tensor tensorFromBytes(DType dtype, const Shape& shape, std::string_view bytes) {
    const std::size_t width = byteWidth(dtype);
    require(width > 0 && bytes.size() % width == 0 && bytes.size() / width == shape.elementCount(),
            "{} bytes do not make a {} tensor of shape {}.", bytes.size(), dtype, shape);
    // Any byte but 0 and 1 would be no valid bool.
    Tensor tensor(dtype == DType::Bool ? DType::UInt8 : dtype, shape);
    bytes.copy(reinterpret_cast<char*>(tensor.mutableBytes().data()), bytes.size());
    return tensor.cast(dtype);
}

void encodeShape(const PartialShape& shape, proto::TensorShapeProto& message) {
    message.set_unknown_rank(!shape.hasRank());
    for (int axis = 0; axis < shape.rank(); ++axis)
        message.add_dim()->set_size(shape.dim(axis));
}

void encodeTensor(const Tensor& tensor, proto::TensorProto& message, std::int64_t listedCount) {
    encodeType(tensor, message);
    if (listedCount >= 0) {
        Tensor listed(tensor.dtype(), {std::min(listedCount, tensor.size())});
        copyElements(tensor, 0, listed, 0, listed.size());
        listValues(listed, message);
    } else if (tensor.size() > 1 && isWrittenRaw(tensor.dtype())) {
        message.set_tensor_content(std::string(rawBytes(tensor)));
    } else {
        listValues(tensor, message);
    }
}

std::string_view rawBytes(const Tensor& tensor) {
    return {reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size()};
}

Tensor parseTensor(const std::string& serialized) {
    return decodeTensor(parsed<proto::TensorProto>(serialized, "TensorProto"));
}

std::string serializeTensor(const Tensor& tensor) {
    proto::TensorProto message;
    encodeType(tensor, message);
    if (tensor.dtype() == DType::String)
        listValues(tensor, message);
    else
        message.set_tensor_content(std::string(rawBytes(tensor)));
    return serialize(message);
}

} // namespace flowstep::formats
