#pragma once

#include "ui/lessons/lesson.h"
#include "ui/workspace/workspace.h"

#include <QJsonArray>

class QTextDocument;

// Text and lessons, as the script of a hand-out reads them. They hold no markup.
namespace flowstep {

/// Each block is a tag and its pieces, and each piece a text and its classes. That of an image is
/// its data.
QJsonArray blocksOf(const QTextDocument& document);

/// Held against the whole run that the workspace has.
QJsonArray pagesOf(const Lesson& lesson, const Workspace& workspace);

} // namespace flowstep
