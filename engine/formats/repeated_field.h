#pragma once

#include "engine/tensor/tensor.h"

#include <algorithm>

namespace flowstep::formats {

/// Copies a repeated field of a protobuf message into a tensor of rank 1.
template <class Field>
Tensor vectorOf(const Field& field) {
    using T = typename Field::value_type;
    Tensor tensor(dtypeOf<T>, {field.size()});
    std::copy(field.begin(), field.end(), tensor.mutableValues<T>().begin());
    return tensor;
}

} // namespace flowstep::formats
