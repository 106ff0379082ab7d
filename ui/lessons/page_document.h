#pragma once

#include "ui/lessons/lesson_guide.h"

class QTextCharFormat;
class QTextDocument;

namespace flowstep {

/// Sets the guide's page in the window's type. Where the run has gone otherwise than the page
/// says, the real value follows. A choice is a link to "choice:N", and a challenge may have
/// links to "hint:" and "original:".
void writePage(QTextDocument& document, const LessonGuide& guide, const Theme& theme);

enum class Checking : std::uint8_t { None, OfRun, OfEditedRun };

/// Sets the claims in bold, and corrects those that are checked and wrong.
void markClaims(QTextDocument& document, const ClaimChecker& checker, Checking checking,
                const Theme& theme);
QString plainOf(const QString& markdown);
bool isCode(const QTextCharFormat& format);

} // namespace flowstep
