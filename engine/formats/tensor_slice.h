#pragma once

#include "engine/tensor/tensor.h"

namespace flowstep::proto {
class TensorSliceProto;
}

namespace flowstep::formats {

/// A box within a tensor, as each part of a partitioned variable is.
struct TensorSlice {
    static TensorSlice all(const Shape& whole);
    /// Fails with DataLoss unless it lies within that shape.
    static TensorSlice decode(const proto::TensorSliceProto& message, const Shape& whole);
    /// As a saver writes it: "4 6 0,2:-" is the first two rows of a tensor of shape [4, 6].
    static TensorSlice parse(const std::string& text);

    void encode(proto::TensorSliceProto& message) const;
    Shape shape() const;
    /// Under which a checkpoint keeps this part of the tensor of that name.
    std::string keyFor(const std::string& name) const;
    TensorSlice overlapWith(const TensorSlice& other) const;

    bool operator==(const TensorSlice&) const = default;

    Shape whole;
    Dims starts;
    Dims lengths; ///< -1 for all of an axis.
};

/// A tensor to be saved, or a part of one.
struct NamedSlice {
    std::string name;
    TensorSlice slice;
    Tensor values;
};

/// Copies what two slices of one tensor share.
void copyOverlap(const Tensor& source, const TensorSlice& from, Tensor& target,
                 const TensorSlice& to);

} // namespace flowstep::formats
