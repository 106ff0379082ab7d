#pragma once

#include "ui/tensor/tensor_slice.h"
#include "ui/tensor/tensor_statistics.h"
#include "ui/theme/theme.h"

#include <QWidget>

namespace flowstep {

/// A slice as a heat map or an image, or a whole tensor as a histogram.
class TensorPicture final : public QWidget {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { HeatMap, Image, Histogram };

    TensorPicture() { setAccessibleName(tr("Picture")); }

    void display(Kind kind, TensorSlice slice, TensorStatistics statistics, const Theme& theme);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// With no more pixels than the widget has.
    QImage sampled() const;
    void paintHistogram(QPainter& painter) const;

    Kind m_kind = Kind::HeatMap;
    TensorSlice m_slice;
    TensorStatistics m_statistics;
    Theme m_theme;
};

} // namespace flowstep
