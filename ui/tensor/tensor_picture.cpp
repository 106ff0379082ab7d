#include "ui/tensor/tensor_picture.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace flowstep {

void TensorPicture::display(TensorDisplay shown, const Theme& theme) {
    m_shown = std::move(shown);
    m_theme = theme;
    const bool hasTiles = m_shown.kind == ShownAs::HeatMap || m_shown.kind == ShownAs::Image;
    // A heat map of flat pictures is their matrix.
    const bool isMatrix = m_shown.kind == ShownAs::HeatMap && m_shown.layout.isFlat();
    m_grid = hasTiles && isReal(m_shown.slice.tensor().dtype())
                 ? TileGrid(m_shown.slice, isMatrix ? TensorLayout() : m_shown.layout,
                            m_shown.kind == ShownAs::Image)
                 : TileGrid();
    arrange();
    update();
}

void TensorPicture::arrange() {
    const QRectF area = QRectF(rect()).adjusted(4, 2, -4, -6);
    m_grid.arrange(area, m_shown.kind == ShownAs::HeatMap, m_shown.marked);
    if (m_grid.shownCount() < m_grid.tileCount())
        m_grid.arrange(area.adjusted(0, 0, 0, -m_theme.em(1.2)), false, m_shown.marked);
}

bool TensorPicture::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const std::optional<std::int64_t> offset = m_grid.offsetAt(help.pos());
    QToolTip::showText(help.globalPos(),
                       offset ? elementCaption(m_grid.slice().tensor(), *offset) : "", this);
    return true;
}

void TensorPicture::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

QImage TensorPicture::imageOf(std::int64_t tile, QSizeF size) const {
    const auto pixels = [this](std::int64_t elements, double room) {
        return static_cast<int>(std::min<double>(elements, std::ceil(room * devicePixelRatioF())));
    };
    QImage image(pixels(m_grid.width(), size.width()), pixels(m_grid.height(), size.height()),
                 QImage::Format_RGB32);
    const int channels = m_grid.channels();
    const std::int64_t corner = m_grid.offsetOf(tile, 0, 0);
    std::vector<std::int64_t> inRow;
    for (int x = 0; x < image.width(); ++x)
        for (int channel = 0; channel < channels; ++channel)
            inRow.push_back(m_grid.offsetOf(tile, 0, x * m_grid.width() / image.width(), channel) -
                            corner);

    const double reach = std::max({-m_shown.least, m_shown.most, 1e-300});
    const double halfRange = std::max(m_shown.most / 2 - m_shown.least / 2, 1e-300);
    const auto grey = [&](double real) {
        return qRound(255 * std::clamp((real / 2 - m_shown.least / 2) / halfRange, 0.0, 1.0));
    };
    const QColor above = m_theme.color(Tone::Blocked);
    const QColor below = m_theme.color(Tone::Accent);
    std::vector<std::int64_t> offsets(inRow.size());
    std::vector<double> reals(inRow.size());
    for (int y = 0; y < image.height(); ++y) {
        const std::int64_t start = m_grid.offsetOf(tile, y * m_grid.height() / image.height(), 0);
        std::ranges::transform(inRow, offsets.begin(),
                               [=](std::int64_t each) { return start + each; });
        gatherReals(m_grid.slice().tensor(), offsets, reals);
        auto* pixel = reinterpret_cast<QRgb*>(image.scanLine(y));
        const double* value = reals.data();
        for (int x = 0; x < image.width(); ++x, value += channels) {
            if (!std::all_of(value, value + channels,
                             [](double real) { return std::isfinite(real); }))
                pixel[x] = qRgb(255, 0, 255);
            else if (m_shown.kind ==
                     ShownAs::HeatMap) // Else one outlier would leave the rest white.
                pixel[x] =
                    m_theme.mixed(*value < 0 ? below : above, std::sqrt(std::abs(*value) / reach))
                        .rgb();
            else
                pixel[x] =
                    qRgb(grey(value[0]), grey(value[channels / 2]), grey(value[channels - 1]));
        }
    }
    return image;
}

void TensorPicture::paintTiles(QPainter& painter) const {
    const std::int64_t end = m_grid.firstShown() + m_grid.shownCount();
    painter.setPen(m_theme.border());
    for (std::int64_t tile = m_grid.firstShown(); tile < end; ++tile) {
        const QRectF frame = m_grid.frameOf(tile);
        painter.drawImage(frame, imageOf(tile, frame.size()));
        if (m_shown.kind == ShownAs::HeatMap)
            painter.drawRect(frame);
    }
    if (m_grid.shownCount() < m_grid.tileCount())
        paintText(painter, QRectF(4, height() - m_theme.em(1.4), width() - 8, m_theme.em(1.3)),
                  tr("%1 to %2 of %3 planes; slice for the rest")
                      .arg(m_grid.firstShown() + 1)
                      .arg(end)
                      .arg(m_grid.tileCount()),
                  m_theme.font(0.86), m_theme.color(Tone::Muted), Qt::AlignHCenter);
    if (const auto cell = m_shown.marked ? m_grid.cellOf(*m_shown.marked) : std::nullopt) {
        const QRectF ring = cell->adjusted(-4, -4, 4, 4);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const QPen& pen : {QPen(m_theme.surface(), 4), QPen(m_theme.color(Tone::Failed), 2)}) {
            painter.setPen(pen);
            painter.drawRoundedRect(ring, 4, 4);
        }
    }
}

void TensorPicture::paintHistogram(QPainter& painter) const {
    const QRectF plot = QRectF(rect()).adjusted(8, 6, -8, -m_theme.em(1.4));
    const std::vector<std::int64_t>& bins = m_shown.statistics.bins;
    const auto tallest = static_cast<double>(std::ranges::max(bins));
    const double step = plot.width() / bins.size();
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const double height =
            bins[bin] == 0 ? 0 : std::max(plot.height() * bins[bin] / tallest, 1.0);
        painter.fillRect(QRectF(plot.left() + bin * step, plot.bottom() - height, step - 1, height),
                         m_theme.color(Tone::Accent));
    }
    const QRectF axis(plot.bottomLeft(), QSizeF(plot.width(), m_theme.em(1.4)));
    for (const auto& [end, side] : {std::pair(m_shown.statistics.least, Qt::AlignLeft),
                                    {m_shown.statistics.most, Qt::AlignRight}})
        paintText(painter, axis, QString::number(end, 'g', 5), m_theme.font(0.86),
                  m_theme.color(Tone::Muted), side);
}

void TensorPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_shown.kind != ShownAs::Histogram)
        paintTiles(painter);
    else if (!m_shown.statistics.bins.empty())
        paintHistogram(painter);
}

} // namespace flowstep
