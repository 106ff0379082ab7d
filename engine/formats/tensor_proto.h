#pragma once

#include "engine/tensor/tensor.h"

namespace flowstep::proto {
class TensorProto;
class TensorShapeProto;
} // namespace flowstep::proto

namespace flowstep::formats {

/// From the number in a file. Fails with Unimplemented on a type that Flowstep lacks.
DType decodeDType(int number);
PartialShape decodeShape(const proto::TensorShapeProto& message);
/// The values that a message lists one by one, which may be fewer than its shape holds.
Tensor listedValues(const proto::TensorProto& message, DType dtype);
Tensor decodeTensor(const proto::TensorProto& message);
/// Numbers from their raw bytes, which must be exactly enough.
Tensor tensorFromBytes(DType dtype, const Shape& shape, std::string_view bytes);

void encodeShape(const PartialShape& shape, proto::TensorShapeProto& message);
/// As a constant of TensorFlow's is written. With a `listedCount`, only so many values are, since
/// the last of them fills the rest.
void encodeTensor(const Tensor& tensor, proto::TensorProto& message, std::int64_t listedCount = -1);
std::string_view rawBytes(const Tensor& tensor);

Tensor parseTensor(const std::string& serialized);
std::string serializeTensor(const Tensor& tensor);

} // namespace flowstep::formats
