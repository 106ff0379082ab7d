#pragma once

#include "engine/tensor/tensor.h"

// NumPy's .npy files, of numbers or of byte strings.
namespace flowstep::formats {

Tensor readNpy(const std::string& path);
void writeNpy(const std::string& path, const Tensor& tensor);

} // namespace flowstep::formats
