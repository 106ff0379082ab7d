#include "ui/workspace/wording.h"

#include "engine/formats/lesson_cells.h"
#include "ui/workspace/workspace.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QLocale>
#include <QPainter>
#include <QRegularExpression>

namespace flowstep {
namespace {

/// Fills the blanks in one pass, so that an argument which looks like a blank stays as it is.
QString filled(const Message& message, const auto& literal, const auto& argument) {
    const QString wording =
        QCoreApplication::translate("Catalogue", std::string(wordingOf(message.id)).c_str());
    const QStringList pieces = wording.split('{');
    QString text = literal(pieces[0]);
    for (const QString& piece : pieces.mid(1)) {
        const std::size_t index = piece.section('}', 0, 0).toUInt();
        if (index < message.arguments.size())
            text += argument(qt(message.arguments[index]));
        text += literal(piece.section('}', 1));
    }
    return text;
}

} // namespace

QString imageTag(const QImage& image, double scale) {
    QBuffer png;
    image.save(&png, "PNG");
    return QStringLiteral("<img width='%1' height='%2' src='data:image/png;base64,%3'>")
        .arg(qRound(image.width() * scale))
        .arg(qRound(image.height() * scale))
        .arg(QString::fromLatin1(png.data().toBase64()));
}

QString withHistogramDrawn(const QString& html) {
    constexpr char16_t lowest = u'▁';
    constexpr char16_t highest = u'▇';
    const QString bars = html.right(Statistics::binCount);
    const auto isBar = [](QChar sign) { return sign >= lowest && sign <= highest; };
    if (std::ranges::count_if(bars, isBar) != Statistics::binCount)
        return html;
    constexpr int barWidth = 8;
    constexpr int levelHeight = 4;
    QImage image(barWidth * Statistics::binCount, levelHeight * (highest - lowest) + 2,
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    for (int bin = 0; bin < Statistics::binCount; ++bin) {
        const int height = levelHeight * (bars[bin].unicode() - lowest) + 2;
        // This blue shows on the light surface and on the dark one.
        painter.fillRect(bin * barWidth, image.height() - height, barWidth - 2, height,
                         QColor(0x4a, 0x8b, 0xdf));
    }
    painter.end();
    return html.chopped(Statistics::binCount) + imageTag(image, 0.5);
}

QString richText(const std::vector<Message>& messages) {
    QStringList sentences;
    for (const Message& message : messages)
        sentences << filled(
            message, [](const QString& text) { return text.toHtmlEscaped(); },
            [](const QString& text) -> QString {
                return "<b>" + withHistogramDrawn(text.toHtmlEscaped()) + "</b>";
            });
    // A line may break after a picture, and would then hold only the full stop.
    static const QRegularExpression stopAfterPicture("(<img[^>]*></b>)[.。]$");
    return sentences.join(' ').replace(stopAfterPicture, "\\1");
}

QString plainText(const Message& message) {
    const auto same = [](const QString& text) { return text; };
    return filled(message, same, same);
}

QString explanationText(std::string_view english) {
    return QCoreApplication::translate("Ops", std::string(english).c_str());
}

QString inPythonNames(Message message, const std::vector<WaitLink>& chain, const Moment& moment) {
    std::map<std::string, std::string> names;
    for (const WaitLink& link : chain) {
        const NodeRef queue =
            link.queue == noId ? NodeRef() : moment.nodeOf(moment.state().queues.at(link.queue));
        for (const NodeRef node : {link.op, queue})
            if (moment.has(node))
                names[moment.node(node).name] = moment.nameOf(node);
    }
    for (std::string& argument : message.arguments)
        if (const auto found = names.find(argument); found != names.end())
            argument = found->second;
    return richText({message});
}

QString reuseText(int count) {
    return count == 1 ? Workspace::tr("reused") : Workspace::tr("reused ×%1").arg(count);
}

QString stepLink(StepNumber step) {
    return QStringLiteral("<a style='text-decoration:none' href='step:%1'>").arg(step) +
           Workspace::tr("step %1").arg(countText(step)) + "</a>";
}

QString countText(std::int64_t count) {
    return QLocale(QLocale::English).toString(qlonglong{count});
}

QString lineText(const Moment& moment, SourceLine line) {
    const auto& files = moment.structure().files;
    if (line.file == 0 && !files.empty())
        line.line = formats::codeLineNumber(formats::textLinesOf(files[0].text), line.line);
    if (line.file < 0 || line.file >= files.size() || files.size() == 1)
        return Workspace::tr("line %1").arg(line.line);
    return Workspace::tr("%1, line %2")
        .arg(QFileInfo(qt(files[line.file].path)).fileName(), QString::number(line.line));
}

} // namespace flowstep
