#include "ui/tensor/tile_grid.h"

#include <cmath>

namespace flowstep {
namespace {

constexpr int noAxis = TensorLayout::noAxis;
constexpr double tileGap = 2;

} // namespace

TileGrid::TileGrid(TensorSlice slice, const TensorLayout& layout, bool usesColours)
    : m_slice(std::move(slice)), m_rowAxis(m_slice.freeAxisOf(layout.rowAxis)),
      m_columnAxis(m_slice.freeAxisOf(layout.columnAxis)) {
    const Shape& shape = m_slice.shape();
    const bool isFlat = layout.isFlat() && m_rowAxis != noAxis &&
                        shape[m_rowAxis] == TensorLayout::flatSide * TensorLayout::flatSide;
    if (m_rowAxis == noAxis || m_columnAxis == noAxis || (layout.isFlat() && !isFlat)) {
        m_rowAxis = std::max(shape.rank() - 2, noAxis);
        m_columnAxis = shape.rank() - 1;
    } else if (const int colours = m_slice.freeAxisOf(layout.colourAxis);
               usesColours && colours != noAxis &&
               shape[colours] == layout.shape[layout.colourAxis]) {
        m_colourAxis = colours;
    }
    m_height = isFlat ? TensorLayout::flatSide : m_rowAxis != noAxis ? shape[m_rowAxis] : 1;
    m_width = isFlat ? TensorLayout::flatSide : m_columnAxis != noAxis ? shape[m_columnAxis] : 1;
    m_tileCount = m_slice.size() > 0 ? 1 : 0;
    for (int axis = 0; axis < shape.rank(); ++axis) {
        if (axis != m_rowAxis && axis != m_columnAxis && axis != m_colourAxis && shape[axis] != 1) {
            m_tileAxes.push_back(axis);
            m_tileCount *= shape[axis];
        }
    }
}

void TileGrid::arrange(const QRectF& area, bool mayStretch,
                       std::optional<std::int64_t> markedOffset) {
    constexpr double smallestSide = 10;
    m_shownCount = 0;
    if (m_tileCount == 0 || area.width() < 1 || area.height() < 1)
        return;
    const QSizeF plane(m_width, m_height);
    const QSizeF room = area.size() + QSizeF(tileGap, tileGap);
    const QSizeF smallest =
        plane.scaled(smallestSide, smallestSide, Qt::KeepAspectRatio) + QSizeF(tileGap, tileGap);
    const std::int64_t fitting = std::max<std::int64_t>(
        std::floor(room.width() / smallest.width()) * std::floor(room.height() / smallest.height()),
        1);
    const std::optional<Spot> marked = markedOffset ? spotOf(*markedOffset) : std::nullopt;
    m_first = marked ? marked->tile / fitting * fitting : 0;
    m_shownCount = std::min(fitting, m_tileCount - m_first);

    const auto rowsWith = [&](std::int64_t columns) { return (m_shownCount - 1) / columns + 1; };
    const auto scaleWith = [&](std::int64_t columns) {
        return std::min((room.width() / columns - tileGap) / plane.width(),
                        (room.height() / rowsWith(columns) - tileGap) / plane.height());
    };
    m_columns = 1;
    for (std::int64_t columns = 2; columns <= m_shownCount; ++columns)
        if (scaleWith(columns) > scaleWith(m_columns))
            m_columns = columns;
    // Filters read best with a row for each input channel.
    if (const std::int64_t last = m_tileAxes.size() > 1 ? m_slice.shape()[m_tileAxes.back()] : 0;
        last > 0 && m_shownCount == m_tileCount && scaleWith(last) > 0.6 * scaleWith(m_columns))
        m_columns = last;
    m_tileSize = mayStretch && m_tileCount == 1 ? area.size() : plane * scaleWith(m_columns);
    // A long row would otherwise be thinner than a pixel.
    m_tileSize = m_tileSize.expandedTo({1, m_tileCount == 1 ? std::min(area.height(), 16.0) : 1});
    const QSizeF all((m_tileSize.width() + tileGap) * m_columns - tileGap,
                     (m_tileSize.height() + tileGap) * rowsWith(m_columns) - tileGap);
    m_origin = area.center() - QPointF(all.width(), all.height()) / 2;
}

std::int64_t TileGrid::offsetOf(std::int64_t tile, std::int64_t y, std::int64_t x,
                                int channel) const {
    Dims places(m_slice.shape().rank(), 0);
    for (auto axis = m_tileAxes.rbegin(); axis != m_tileAxes.rend(); ++axis) {
        places[*axis] = tile % m_slice.shape()[*axis];
        tile /= m_slice.shape()[*axis];
    }
    if (m_rowAxis != noAxis)
        places[m_rowAxis] = m_rowAxis == m_columnAxis ? y * m_width : y;
    if (m_columnAxis != noAxis)
        places[m_columnAxis] += x;
    if (m_colourAxis != noAxis)
        places[m_colourAxis] = channel;
    return m_slice.offsetOf(places);
}

std::optional<TileGrid::Spot> TileGrid::spotOf(std::int64_t offset) const {
    const std::optional<Dims> places = m_slice.placesOf(offset);
    if (!places)
        return std::nullopt;
    Spot spot;
    for (const int axis : m_tileAxes)
        spot.tile = spot.tile * m_slice.shape()[axis] + (*places)[axis];
    if (m_rowAxis != noAxis)
        spot.y = (*places)[m_rowAxis] / (m_rowAxis == m_columnAxis ? m_width : 1);
    if (m_columnAxis != noAxis)
        spot.x = (*places)[m_columnAxis] % m_width;
    return spot;
}

QRectF TileGrid::frameOf(std::int64_t tile) const {
    const std::int64_t row = (tile - m_first) / m_columns;
    const std::int64_t column = (tile - m_first) % m_columns;
    return {m_origin + QPointF(column * (m_tileSize.width() + tileGap),
                               row * (m_tileSize.height() + tileGap)),
            m_tileSize};
}

std::optional<QRectF> TileGrid::cellOf(std::int64_t offset) const {
    const std::optional<Spot> spot = spotOf(offset);
    if (!spot || spot->tile < m_first || spot->tile >= m_first + m_shownCount)
        return std::nullopt;
    const QSizeF cell(m_tileSize.width() / m_width, m_tileSize.height() / m_height);
    return QRectF(frameOf(spot->tile).topLeft() +
                      QPointF(spot->x * cell.width(), spot->y * cell.height()),
                  cell);
}

std::optional<std::int64_t> TileGrid::offsetAt(QPointF point) const {
    for (std::int64_t tile = m_first; tile < m_first + m_shownCount; ++tile) {
        const QRectF frame = frameOf(tile);
        if (!frame.contains(point))
            continue;
        const auto along = [](double share, std::int64_t size) {
            return std::min(static_cast<std::int64_t>(share * size), size - 1);
        };
        return offsetOf(tile, along((point.y() - frame.top()) / frame.height(), m_height),
                        along((point.x() - frame.left()) / frame.width(), m_width));
    }
    return std::nullopt;
}

} // namespace flowstep
