#include "ui/tensor/tensor_layout.h"

#include "engine/tensor/statistics.h"

#include <QStringList>

namespace flowstep {
namespace {

/// As in [5, 5, 1, 32]. A batch of square maps, such as [8, 8, 8, 16], can look alike.
bool isFilterShape(const Shape& shape) {
    constexpr std::int64_t widestFilter = 11;
    const bool isSmallAndOdd = shape[0] <= 7 && shape[0] % 2 == 1;
    return shape[0] == shape[1] && shape[0] <= widestFilter &&
           (shape[1] != shape[2] || isSmallAndOdd);
}

} // namespace

TensorLayout::TensorLayout(DType dtype, const Shape& sizes) : shape(sizes) {
    constexpr std::int64_t shortestSide = 4;
    const int rank = shape.rank();
    if (!isReal(dtype) || shape.elementCount() == 0)
        return;
    const auto isColour = [&](int axis) {
        return shape[axis] == 3 || (shape[axis] == 4 && dtype == DType::UInt8);
    };
    const auto isChannel = [&](int axis) { return shape[axis] == 1 || isColour(axis); };
    const auto isPlane = [&](int first) {
        return std::min(shape[first], shape[first + 1]) >= shortestSide;
    };
    const auto take = [&](Kind found, int first, int channels) {
        kind = found;
        rowAxis = first;
        columnAxis = first + 1;
        colourAxis = channels != noAxis && isColour(channels) ? channels : noAxis;
    };
    if (rank == 4 && isFilterShape(shape)) {
        if (shape[0] > 1) // Filters of 1×1 are a matrix.
            take(Kind::Filters, 0, 2);
    } else if (rank == 4 && isChannel(1) && !isChannel(3) && isPlane(2) && shape[2] == shape[3]) {
        take(Kind::Pictures, 2, 1);
    } else if ((rank == 3 || rank == 4) && isChannel(rank - 1) && isPlane(rank - 3)) {
        take(Kind::Pictures, rank - 3, rank - 1);
    } else if (rank == 3 && shape[1] == shape[2] && isPlane(1)) {
        take(Kind::Pictures, 1, noAxis);
    } else if ((rank == 4 || (rank == 3 && shape[0] == shape[1])) && isPlane(rank - 3)) {
        take(Kind::FeatureMaps, rank - 3, noAxis);
    } else if (const auto flat = std::ranges::find(shape, flatSide * flatSide);
               rank <= 2 && flat != shape.end()) {
        kind = Kind::Pictures;
        rowAxis = columnAxis = static_cast<int>(flat - shape.begin());
    }
}

QString TensorLayout::firstIndex(bool isForPicture) const {
    constexpr std::int64_t mostFilters = 256;
    const int rank = shape.rank();
    QStringList parts(rank, "0");
    for (int axis = 0; axis < rank; ++axis) {
        bool isFree = axis == rowAxis || axis == columnAxis;
        if (kind == Kind::Plain && !isForPicture && axis == rank - 2)
            isFree = shape[axis] > 1; // The pane has more room for a column than for a row.
        else if (kind == Kind::Plain || isFlat())
            isFree = axis >= rank - 2;
        else if (isForPicture && kind == Kind::FeatureMaps)
            isFree = isFree || axis == rank - 1;
        else if (isForPicture && kind == Kind::Filters)
            isFree = axis != 2 || axis == colourAxis || shape[2] * shape[3] <= mostFilters;
        else if (isForPicture)
            isFree = true;
        if (isFree || shape[axis] == 0)
            parts[axis] = ":";
    }
    return parts.join(", ");
}

} // namespace flowstep
