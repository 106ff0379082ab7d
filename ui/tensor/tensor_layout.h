#pragma once

#include "engine/tensor/dtype.h"
#include "engine/tensor/shape.h"

#include <QString>

namespace flowstep {

/// What the axes of a tensor most likely mean, by their sizes alone.
struct TensorLayout {
    enum class Kind : std::uint8_t { Plain, Pictures, FeatureMaps, Filters };
    static constexpr int noAxis = -1;
    /// One axis of 784 holds a whole picture of MNIST.
    static constexpr std::int64_t flatSide = 28;

    TensorLayout() = default;
    TensorLayout(DType dtype, const Shape& shape);

    bool isFlat() const { return kind != Kind::Plain && rowAxis == columnAxis; }
    /// The slice to begin with, written as for NumPy. A picture shows many planes side by side, and
    /// a table one.
    QString firstIndex(bool isForPicture) const;

    Shape shape;
    Kind kind = Kind::Plain;
    int rowAxis = noAxis;
    int columnAxis = noAxis;
    int colourAxis = noAxis; ///< Red, green and blue, and perhaps an alpha that is not shown.
};

} // namespace flowstep
