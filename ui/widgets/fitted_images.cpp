#include "ui/widgets/fitted_images.h"

#include <QDir>
#include <QImage>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextList>
#include <QUrl>

namespace flowstep {

QImage imageIn(const QDir& folder, const QString& name) {
    const QString path = QDir::cleanPath(QUrl(name).path());
    const bool isInside =
        QUrl(name).isRelative() && QDir::isRelativePath(path) && !path.startsWith("../");
    return isInside ? QImage(folder.filePath(path)) : QImage();
}

void fitImages(QTextDocument& document, const QDir& folder, QSize room, double pixelRatio) {
    for (int position = document.characterCount() - 2; position >= 0; --position) {
        if (document.characterAt(position) != QChar::ObjectReplacementCharacter)
            continue;
        QTextCursor place(&document);
        place.setPosition(position);
        place.setPosition(position + 1, QTextCursor::KeepAnchor);
        QTextImageFormat format = place.charFormat().toImageFormat();
        if (!format.isValid())
            continue;
        const QImage image = imageIn(folder, format.name());
        if (image.isNull()) {
            const QString description = format.stringProperty(QTextFormat::ImageAltText);
            place.insertText("[" + (description.isEmpty() ? format.name() : description) + "]", {});
            continue;
        }
        const QTextList* list = place.currentList();
        const int indents = place.blockFormat().indent() + (list ? list->format().indent() : 0);
        const QSize left = room - QSize(qRound(indents * document.indentWidth()), 0);
        const QSize size = image.size()
                               .scaled(left.boundedTo(image.size()), Qt::KeepAspectRatio)
                               .expandedTo({1, 1});
        // Qt would scale it without smoothing.
        document.addResource(
            QTextDocument::ImageResource, QUrl(format.name()),
            image.scaled(size * pixelRatio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        format.setWidth(size.width());
        format.setHeight(size.height());
        place.setCharFormat(format);
    }
}

} // namespace flowstep
