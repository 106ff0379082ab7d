#pragma once

#include <QSize>

class QDir;
class QImage;
class QString;
class QTextDocument;

namespace flowstep {

/// The image that a text in that folder names. Null if it is missing, or lies outside the folder.
QImage imageIn(const QDir& folder, const QString& name);

/// Gives a document its images from the folder, none larger than the room. One that cannot be had
/// is replaced by its description.
void fitImages(QTextDocument& document, const QDir& folder, QSize room, double pixelRatio);

} // namespace flowstep
