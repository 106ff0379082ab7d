#pragma once

#include "engine/protocol/value_summary.h"
#include "ui/theme/theme.h"

#include <QImage>

namespace flowstep {

/// One tensor, or the components of an item, in the room of a badge or a slot. A large tensor shows
/// as its shape, its NaNs, its range and a small histogram, and a picture as a thumbnail. With less
/// room it leaves out parts and digits, and never cuts a number off.
class ValueGlance {
public:
    ValueGlance() = default;
    explicit ValueGlance(std::vector<ValueSummary> values, int digits = 4);

    bool isEmpty() const { return m_values.empty(); }
    const std::vector<ValueSummary>& values() const { return m_values; }
    /// As a sentence has it.
    const QString& text() const { return m_text; }

    struct Style {
        QFont font;
        QColor ink;
        Qt::Alignment side = Qt::AlignHCenter;
        bool showsShape = true;
    };

    /// What `paint` would take of that room.
    double widthIn(QSizeF room, const Style& style) const;
    void paint(QPainter& painter, const QRectF& area, const Style& style, const Theme& theme) const;
    /// The room that all of a tensor of that shape needs.
    static double widthFor(const PartialShape& shape, const QFont& font);

    bool operator==(const ValueGlance& other) const;

private:
    std::vector<ValueSummary> m_values;
    int m_digits = 4;
    QString m_text;
};

/// Such as "32×28×28×1".
QString sizesText(const Shape& shape);
/// Null for a tensor that is no picture.
QImage thumbnailImage(const ValueSummary& value);
void paintHistogram(QPainter& painter, const QRectF& area, const Statistics& statistics,
                    const QColor& ink);

} // namespace flowstep
