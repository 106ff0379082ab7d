#pragma once

#include "ui/tensor/tensor_layout.h"
#include "ui/tensor/tensor_slice.h"

#include <QRectF>

namespace flowstep {

/// A slice as planes side by side: the pictures of a batch, the maps of a layer or its filters. Two
/// free axes make a plane, a third may give its colours, and the others count the planes.
class TileGrid {
public:
    TileGrid() = default;
    TileGrid(TensorSlice slice, const TensorLayout& layout, bool usesColours);

    /// Fits as many planes as can still be made out, among them that of the marked element. A
    /// single plane may be stretched to fill the area.
    void arrange(const QRectF& area, bool mayStretch, std::optional<std::int64_t> markedOffset);

    const TensorSlice& slice() const { return m_slice; }
    std::int64_t tileCount() const { return m_tileCount; }
    std::int64_t height() const { return m_height; }
    std::int64_t width() const { return m_width; }
    int channels() const { return m_colourAxis == TensorLayout::noAxis ? 1 : 3; }
    /// Where that element lies in the tensor.
    std::int64_t offsetOf(std::int64_t tile, std::int64_t y, std::int64_t x, int channel = 0) const;

    // These hold once it is arranged.
    std::int64_t firstShown() const { return m_first; }
    std::int64_t shownCount() const { return m_shownCount; }
    QRectF frameOf(std::int64_t tile) const;
    /// Gives nothing for an element that is not shown.
    std::optional<QRectF> cellOf(std::int64_t offset) const;
    std::optional<std::int64_t> offsetAt(QPointF point) const;

private:
    struct Spot {
        std::int64_t tile = 0;
        std::int64_t y = 0;
        std::int64_t x = 0;
    };

    std::optional<Spot> spotOf(std::int64_t offset) const;

    TensorSlice m_slice;
    // These count among the free axes of the slice. The row's is also the column's in a flat
    // picture.
    int m_rowAxis = TensorLayout::noAxis;
    int m_columnAxis = TensorLayout::noAxis;
    int m_colourAxis = TensorLayout::noAxis;
    std::vector<int> m_tileAxes;
    std::int64_t m_tileCount = 0;
    std::int64_t m_height = 1;
    std::int64_t m_width = 1;

    std::int64_t m_first = 0;
    std::int64_t m_shownCount = 0;
    std::int64_t m_columns = 1;
    QPointF m_origin;
    QSizeF m_tileSize;
};

} // namespace flowstep
