#pragma once

#include "ui/tensor/tensor_statistics.h"
#include "ui/tensor/tile_grid.h"
#include "ui/theme/theme.h"

#include <QWidget>

namespace flowstep {

enum class ShownAs : std::uint8_t { Table, HeatMap, Image, Histogram };

/// What a view of a tensor shows, and how.
struct TensorDisplay {
    ShownAs kind = ShownAs::Table;
    TensorSlice slice;
    TensorLayout layout;
    TensorStatistics statistics;
    /// The ends of the scale of colours, which two tensors side by side share.
    double least = 0;
    double most = 0;
    std::optional<std::int64_t> marked; ///< The offset of an element.
};

/// A slice as heat maps or images, or a whole tensor as a histogram.
class TensorPicture final : public QWidget {
    Q_OBJECT
public:
    void display(TensorDisplay shown, const Theme& theme);
    const TileGrid& grid() const { return m_grid; }

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void arrange();
    /// With no more pixels than it will take on the screen.
    QImage imageOf(std::int64_t tile, QSizeF size) const;
    void paintTiles(QPainter& painter) const;
    void paintHistogram(QPainter& painter) const;

    TensorDisplay m_shown;
    TileGrid m_grid;
    Theme m_theme;
};

} // namespace flowstep
