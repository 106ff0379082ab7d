#include "ui/tensor/tensor_picture.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace flowstep {

void TensorPicture::display(Kind kind, TensorSlice slice, TensorStatistics statistics,
                            const Theme& theme) {
    m_kind = kind;
    m_slice = std::move(slice);
    m_statistics = std::move(statistics);
    m_theme = theme;
    update();
}

QImage TensorPicture::sampled() const {
    const int channels = m_kind == Kind::Image && m_slice.isColourImage() ? 3 : 1;
    const std::int64_t columns = m_slice.columns() / channels;
    QImage image(static_cast<int>(std::min<std::int64_t>(columns, width())),
                 static_cast<int>(std::min<std::int64_t>(m_slice.rows(), height())),
                 QImage::Format_RGB32);
    Tensor picked(m_slice.tensor().dtype(), {image.height(), image.width(), channels});
    const std::size_t bytes = byteWidth(picked.dtype());
    const std::byte* source = m_slice.tensor().bytes().data();
    std::byte* target = picked.mutableBytes().data();
    for (std::int64_t y = 0; y < image.height(); ++y)
        for (std::int64_t x = 0; x < image.width(); ++x)
            for (int channel = 0; channel < channels; ++channel) {
                const std::int64_t place = y * m_slice.rows() / image.height() * m_slice.columns() +
                                           x * columns / image.width() * channels + channel;
                target = std::copy_n(
                    source + m_slice.offsetOf(std::min(place, m_slice.size() - 1)) * bytes, bytes,
                    target);
            }

    const Tensor reals = picked.cast(DType::Float64);
    const double* value = reals.values<double>().data();
    const double reach = std::max({-m_statistics.least, m_statistics.most, 1e-300});
    const auto grey = [&](double real) {
        return qRound(255 * (real - m_statistics.least) /
                      std::max(m_statistics.most - m_statistics.least, 1e-300));
    };
    const QColor above = m_theme.color(Tone::Blocked);
    const QColor below = m_theme.color(Tone::Accent);
    for (int y = 0; y < image.height(); ++y) {
        auto* pixel = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x, value += channels) {
            if (!std::all_of(value, value + channels,
                             [](double real) { return std::isfinite(real); }))
                pixel[x] = qRgb(255, 0, 255);
            else if (m_kind == Kind::HeatMap)
                pixel[x] =
                    m_theme.mixed(*value < 0 ? below : above, std::abs(*value) / reach).rgb();
            else
                pixel[x] =
                    qRgb(grey(value[0]), grey(value[channels / 2]), grey(value[channels - 1]));
        }
    }
    return image;
}

void TensorPicture::paintHistogram(QPainter& painter) const {
    const QRectF plot = QRectF(rect()).adjusted(8, 6, -8, -m_theme.em(1.4));
    const std::vector<std::int64_t>& bins = m_statistics.bins;
    const auto tallest = static_cast<double>(std::ranges::max(bins));
    const double step = plot.width() / bins.size();
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        const double height =
            bins[bin] == 0 ? 0 : std::max(plot.height() * bins[bin] / tallest, 1.0);
        painter.fillRect(QRectF(plot.left() + bin * step, plot.bottom() - height, step - 1, height),
                         m_theme.color(Tone::Accent));
    }
    const QRectF axis(plot.bottomLeft(), QSizeF(plot.width(), m_theme.em(1.4)));
    for (const auto& [end, side] :
         {std::pair(m_statistics.least, Qt::AlignLeft), {m_statistics.most, Qt::AlignRight}})
        paintText(painter, axis, QString::number(end, 'g', 5), m_theme.font(0.86),
                  m_theme.color(Tone::Muted), side);
}

void TensorPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_statistics.bins.empty() || m_slice.size() == 0)
        return;
    if (m_kind == Kind::Histogram)
        return paintHistogram(painter);
    const QImage image = sampled();
    QRectF area = QRectF(rect()).adjusted(8, 2, -8, -6);
    if (m_kind == Kind::Image) {
        const QSizeF size(m_slice.columns() / (m_slice.isColourImage() ? 3.0 : 1.0),
                          m_slice.rows());
        const QPointF centre = area.center();
        area.setSize(size.scaled(area.size(), Qt::KeepAspectRatio));
        area.moveCenter(centre);
    }
    painter.drawImage(area, image);
    painter.setPen(m_theme.border());
    painter.drawRect(area);
}

} // namespace flowstep
