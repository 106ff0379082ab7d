#pragma once

#include "ui/lessons/lesson_guide.h"

class QTextDocument;

namespace flowstep {

/// Sets the guide's page in the window's type. Where the run has gone otherwise than the page
/// says, the real value follows. A choice is a link to "choice:N".
void writePage(QTextDocument& document, const LessonGuide& guide, const Theme& theme);

} // namespace flowstep
