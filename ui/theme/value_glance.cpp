#include "ui/theme/value_glance.h"

#include "engine/protocol/thumbnail.h"
#include "engine/recording/value_text.h"

#include <QPainter>
#include <QRegularExpression>

namespace flowstep {
namespace {

/// How much is said, from all down to the least that still tells two values apart.
enum class Detail : std::uint8_t { Full, Less, Little, Least };

struct Piece {
    enum class Kind : std::uint8_t { Text, Note, Warning, Histogram, Thumbnail };

    Kind kind = Kind::Text;
    QString text; ///< A histogram may have one too, which stands above it.
    const ValueSummary* value = nullptr;
    double width = 0;
};

struct Form {
    std::vector<Piece> pieces;
    QFont font;
    double width = 0;
};

constexpr double pieceGap = 4;
constexpr double histogramWidth = 24;

QFont scaled(QFont font, double scale) {
    font.setPixelSize(std::max(qRound(font.pixelSize() * scale), 8));
    return font;
}

/// For all but the elements themselves.
QFont noteFont(const QFont& font) {
    QFont note = Theme().font(1, QFont::DemiBold);
    note.setPixelSize(font.pixelSize());
    return scaled(note, 0.9);
}

QString listedText(const ValueSummary& value, Detail detail, int digits) {
    const auto level = static_cast<std::size_t>(detail);
    if (detail == Detail::Full)
        return qt(briefText(value, digits));
    if (value.dtype != DType::String || value.head.size() == 0)
        return qt(valueText(value, std::array{8, 8, 3, 1}[level], std::array{4, 3, 3, 2}[level]));
    QString text = qt(stringText(value, 0, std::array{0, 18, 10, 80}[level]));
    if (detail == Detail::Least && text.startsWith('\'')) {
        text = text.mid(1).chopped(1);
        // Files differ in their own names, and not in their folders or extensions.
        if (isKnownByItsEnd(value.head.values<std::string>()[0])) {
            text = text.mid(text.lastIndexOf(QRegularExpression(R"([/\\])")) + 1);
            text.remove(QRegularExpression(R"((?<=.)\.[A-Za-z]\w*$)"));
        }
    }
    return value.head.size() > 1 ? "[" + text + ", …]" : text;
}

void addPieces(const ValueSummary& value, Detail detail, int digits, bool showsShape, bool isTall,
               std::vector<Piece>& pieces) {
    using Kind = Piece::Kind;
    const auto add = [&](Kind kind, const QString& text = {}) {
        if (!text.isEmpty() || kind >= Kind::Histogram)
            pieces.push_back({kind, text, &value});
    };
    const std::shared_ptr statistics = statisticsIn(value);
    const QString shape = showsShape ? sizesText(value.shape) : QString();
    if (isListed(value) || value.dtype == DType::String) {
        // With the last elements left out, a NaN among them must still show.
        if (value.hasNonFinite && value.head.size() > 1 && detail >= Detail::Little)
            return add(Kind::Warning, qt(nonFiniteText(*statistics)));
        if (!isListed(value) && detail < Detail::Little)
            add(Kind::Note, shape);
        return add(
            value.hasNonFinite ? Kind::Warning : Kind::Text,
            listedText(value, isListed(value) ? detail : std::max(detail, Detail::Less), digits));
    }
    const QString warning = statistics != nullptr ? qt(nonFiniteText(*statistics))
                            : value.hasNonFinite  ? QStringLiteral("NaN/inf")
                                                  : QString();
    const bool hasPicture = !value.thumbnail.empty() && warning.isEmpty();
    const bool hasBars = statistics != nullptr && !histogramText(*statistics).empty();
    const QString range = statistics != nullptr ? qt(rangeText(*statistics, 2)) : QString();
    if (hasPicture)
        add(Kind::Thumbnail);
    if (detail <= Detail::Less) {
        add(Kind::Note, shape);
        add(Kind::Warning, warning);
        if (detail == Detail::Full || warning.isEmpty())
            add(Kind::Note, range);
        if (detail == Detail::Full && hasBars)
            add(Kind::Histogram);
    } else if (!warning.isEmpty()) {
        add(Kind::Warning, detail == Detail::Little ? warning : warning.section(u'×', 0, 0));
    } else if (!hasPicture && hasBars && (isTall || detail == Detail::Least)) {
        add(Kind::Histogram, detail == Detail::Little ? shape : QString());
    } else if (!hasPicture) {
        add(Kind::Note,
            shape.isEmpty() || (detail == Detail::Least && !range.isEmpty()) ? range : shape);
    }
}

void measure(Form& form, double height) {
    form.width = -pieceGap;
    const QFont note = noteFont(form.font);
    for (Piece& piece : form.pieces) {
        switch (piece.kind) {
        case Piece::Kind::Text:
            piece.width = textWidth(piece.text, form.font);
            break;
        case Piece::Kind::Note:
            piece.width = textWidth(piece.text, note);
            break;
        case Piece::Kind::Warning:
            piece.width = textWidth(piece.text, note) + 6;
            break;
        case Piece::Kind::Histogram:
            piece.width = std::max(histogramWidth, textWidth(piece.text, scaled(note, 0.8)));
            break;
        case Piece::Kind::Thumbnail:
            piece.width = height - 4;
        }
        form.width += piece.width + pieceGap;
    }
}

/// The fullest form that fits. Failing that, the least, in type as small as it takes.
Form formFor(const std::vector<ValueSummary>& values, int digits, QSizeF room,
             const ValueGlance::Style& style) {
    constexpr double tallEnough = 22;
    Form form;
    for (const Detail detail : {Detail::Full, Detail::Less, Detail::Little, Detail::Least}) {
        form.pieces.clear();
        for (const ValueSummary& value : values) {
            if (!form.pieces.empty() && form.pieces.back().kind == Piece::Kind::Text)
                form.pieces.back().text += ',';
            addPieces(value, detail, digits, style.showsShape, room.height() >= tallEnough,
                      form.pieces);
        }
        for (const double scale : {1.0, 0.82}) {
            form.font = scaled(style.font, scale);
            measure(form, room.height());
            if (form.width <= room.width())
                return form;
        }
    }
    while (form.width > room.width() && form.pieces.size() > 1) {
        // A NaN is the last thing to go.
        const auto isWarning = [](const Piece& piece) {
            return piece.kind == Piece::Kind::Warning;
        };
        form.pieces.erase(isWarning(form.pieces.back()) ? form.pieces.begin()
                                                        : form.pieces.end() - 1);
        measure(form, room.height());
    }
    if (form.width > room.width() && !form.pieces.empty() &&
        form.pieces[0].value->dtype != DType::String) {
        form.font = scaled(form.font, room.width() / form.width - 0.04);
        measure(form, room.height());
    }
    return form;
}

Qt::TextElideMode elisionFor(const ValueSummary& value) {
    if (value.dtype != DType::String || value.head.size() == 0)
        return Qt::ElideNone;
    return isKnownByItsEnd(value.head.values<std::string>()[0]) ? Qt::ElideLeft : Qt::ElideRight;
}

void paintPiece(QPainter& painter, const Piece& piece, const QRectF& area, const QFont& font,
                const QColor& ink, const Theme& theme) {
    const QFont note = noteFont(font);
    switch (piece.kind) {
    case Piece::Kind::Text:
        // Only a string is ever too wide here.
        paintText(painter, area, piece.text, font, ink, Qt::AlignLeft, elisionFor(*piece.value));
        break;
    case Piece::Kind::Note:
        paintText(painter, area, piece.text, note, ink, Qt::AlignLeft, Qt::ElideNone);
        break;
    case Piece::Kind::Warning: {
        const double half = std::min<double>(area.height() / 2 - 1, note.pixelSize() * 0.64);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.color(Tone::Failed));
        painter.drawRoundedRect(
            QRectF(area.left(), area.center().y() - half, area.width(), 2 * half), 3, 3);
        paintText(painter, area, piece.text, note, theme.surface(), Qt::AlignHCenter,
                  Qt::ElideNone);
        break;
    }
    case Piece::Kind::Histogram: {
        const bool hasTitle = !piece.text.isEmpty();
        QRectF bars(0, 0, histogramWidth,
                    hasTitle ? area.height() / 2 - 3 : std::min(area.height() - 8, 14.0));
        bars.moveCenter(area.center() + QPointF(0, hasTitle ? area.height() / 4 - 1 : 0));
        paintText(painter, area.adjusted(0, 1, 0, -area.height() / 2), piece.text,
                  scaled(note, 0.8), ink, Qt::AlignHCenter, Qt::ElideNone);
        paintHistogram(painter, bars, *statisticsIn(*piece.value), ink);
        break;
    }
    case Piece::Kind::Thumbnail: {
        const QImage image = thumbnailImage(*piece.value);
        QRectF frame({},
                     QSizeF(image.size()).scaled(area.width(), area.width(), Qt::KeepAspectRatio));
        frame.moveCenter(area.center());
        painter.drawImage(frame, image);
    }
    }
}

} // namespace

ValueGlance::ValueGlance(std::vector<ValueSummary> values, int digits)
    : m_values(std::move(values)), m_digits(digits), m_text(qt(briefText(m_values, digits))) {}

double ValueGlance::widthIn(QSizeF room, const Style& style) const {
    return std::min(formFor(m_values, m_digits, room, style).width, room.width());
}

void ValueGlance::paint(QPainter& painter, const QRectF& area, const Style& style,
                        const Theme& theme) const {
    const Form form = formFor(m_values, m_digits, area.size(), style);
    const double spare = std::max(area.width() - form.width, 0.0);
    double left = area.left() + (style.side == Qt::AlignHCenter ? spare / 2
                                 : style.side == Qt::AlignRight ? spare
                                                                : 0);
    for (const Piece& piece : form.pieces) {
        if (left >= area.right())
            break;
        paintPiece(painter, piece,
                   {left, area.top(), std::min(piece.width, area.right() - left), area.height()},
                   form.font, style.ink, theme);
        left += piece.width + pieceGap;
    }
}

double ValueGlance::widthFor(const PartialShape& shape, const QFont& font) {
    Shape sizes = shape.hasRank() ? Shape(shape.dims()) : Shape{unknownSize, unknownSize};
    std::ranges::replace(sizes, unknownSize, 100);
    return textWidth(sizesText(sizes) + "-0.012…0.012", noteFont(font)) + histogramWidth +
           2 * pieceGap;
}

bool ValueGlance::operator==(const ValueGlance& other) const {
    // Two large tensors may have the same text.
    return m_text == other.m_text &&
           std::ranges::equal(m_values, other.m_values, [](const auto& a, const auto& b) {
               return isListed(a) ||
                      (a.id != 0 ? a.id == b.id : a.head.buffer() == b.head.buffer());
           });
}

QString sizesText(const Shape& shape) {
    QStringList sizes;
    for (const std::int64_t size : shape)
        sizes << QString::number(size);
    return sizes.size() == 1 ? "[" + sizes[0] + "]" : sizes.join(u'×');
}

QImage thumbnailImage(const ValueSummary& value) {
    const std::optional<ThumbnailSize> size = thumbnailSizeFor(value.dtype, value.shape);
    if (!size || size->bytes() != value.thumbnail.size())
        return {};
    return QImage(reinterpret_cast<const uchar*>(value.thumbnail.data()), size->width, size->height,
                  qsizetype{size->width} * size->channels,
                  size->channels == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888)
        .convertToFormat(QImage::Format_RGB32);
}

void paintHistogram(QPainter& painter, const QRectF& area, const Statistics& statistics,
                    const QColor& ink) {
    const auto countOf = [](char bin) -> double { return static_cast<unsigned char>(bin); };
    if (!statistics.hasRange())
        return;
    const double tallest = countOf(std::ranges::max(statistics.histogram, {}, countOf));
    const double step = area.width() / Statistics::binCount;
    for (int bin = 0; bin < Statistics::binCount; ++bin) {
        const double count = countOf(statistics.histogram[bin]);
        const double height = count == 0 ? 0 : std::max(area.height() * count / tallest, 1.2);
        painter.fillRect(
            QRectF(area.left() + bin * step, area.bottom() - height, step * 0.85, height), ink);
    }
}

} // namespace flowstep
