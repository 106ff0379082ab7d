#include "ui/workspace/value_tip.h"

#include "engine/recording/value_text.h"
#include "ui/theme/value_glance.h"
#include "ui/workspace/wording.h"

#include <QCoreApplication>
#include <QPainter>

namespace flowstep {
namespace {

struct ValueTip {
    Q_DECLARE_TR_FUNCTIONS(ValueTip)
};

QString tipText(std::string_view text) {
    return printable(qt(text)).toHtmlEscaped();
}

QStringList statisticsLines(const Statistics& statistics, const ValueSummary& value,
                            const Theme& theme) {
    const auto number = [](double real) { return qt(numberText(real, 4)); };
    QStringList lines;
    if (const std::string warning = nonFiniteText(statistics); !warning.empty())
        lines << QStringLiteral("<b style='color:%1'>%2</b>")
                     .arg(theme.color(Tone::Failed).name(), qt(warning));
    if (!statistics.hasRange())
        return lines;
    const double zeros = 100.0 * statistics.zeros / value.shape.elementCount();
    lines
        << ValueTip::tr("min %1, max %2").arg(number(statistics.least), number(statistics.greatest))
        << ValueTip::tr("mean %1, norm %2, %3% zeros")
               .arg(number(statistics.mean), number(statistics.norm), qt(numberText(zeros, 3)));
    if (statistics.least == statistics.greatest)
        return lines;
    QImage bars(theme.em(12), theme.em(2.6), QImage::Format_ARGB32_Premultiplied);
    bars.fill(Qt::transparent);
    QPainter painter(&bars);
    paintHistogram(painter, bars.rect(), statistics, theme.color(Tone::Accent));
    painter.end();
    return lines << imageTag(bars);
}

QString tipOf(const ValueSummary& value, const Theme& theme) {
    constexpr int mostStrings = 4;
    constexpr std::size_t mostLetters = 76;
    QStringList lines{"<b>" + tipText(fmt::format("{} {}", value.dtype, value.shape)) + "</b>"};
    if (value.dtype == DType::String) {
        for (int index = 0; index < std::min<std::int64_t>(value.head.size(), mostStrings); ++index)
            lines << tipText(stringText(value, index, mostLetters));
        if (value.head.size() > mostStrings)
            lines << "…";
    } else {
        lines << tipText(valueText(value, isListed(value) ? 8 : 4, value.shape.empty() ? 9 : 5));
        if (const std::shared_ptr statistics = isListed(value) ? nullptr : statisticsIn(value))
            lines << statisticsLines(*statistics, value, theme);
    }
    QString cells = "<td style='white-space:pre'>" + lines.join("<br>") + "</td>";
    if (const QImage picture = thumbnailImage(value); !picture.isNull())
        cells += "<td>" +
                 imageTag(picture.scaled(QSize(1, 1) * theme.em(7), Qt::KeepAspectRatio,
                                         Qt::SmoothTransformation)) +
                 "</td>";
    return "<tr>" + cells + "</tr>";
}

} // namespace

QString valueTip(std::span<const ValueSummary> values, const Theme& theme) {
    constexpr std::size_t mostValues = 4;
    QString rows;
    for (const ValueSummary& value : values.first(std::min(values.size(), mostValues)))
        if (value.hasValue() && !isHandle(value.dtype))
            rows += tipOf(value, theme);
    return rows.isEmpty() ? rows : "<table cellspacing='3'>" + rows + "</table>";
}

QString itemTip(const Moment& moment, const QueueState& queue, int slot, const Theme& theme) {
    if (slot < 0 || slot >= std::ssize(queue.items))
        return {};
    const RecordedItem& item = queue.items[slot];
    return "<nobr>" +
           ValueTip::tr("Item %1, from %2 at step %3")
               .arg(QString::number(slot), tipText(moment.threadLabel(item.enqueuedBy)),
                    countText(item.enqueuedAt)) +
           "</nobr>" + valueTip(moment.current(item.components), theme);
}

} // namespace flowstep
