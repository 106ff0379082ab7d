#pragma once

#include "engine/recording/moment.h"

#include <QString>

class QImage;

// Puts what the engine tells into the words of the window's language.
namespace flowstep {

/// The catalogue's sentences as rich text, with what fills their blanks in bold.
QString richText(const std::vector<Message>& messages);
/// Likewise, for a sentence on a hang. The engine names ops and queues as the graph does, and this
/// uses the names on their boxes.
QString inPythonNames(Message message, const std::vector<WaitLink>& chain, const Moment& moment);
/// Turns the bars with which a text may end into a small picture; see `histogramText`.
QString withHistogramDrawn(const QString& html);
/// Rich text that holds the image itself.
QString imageTag(const QImage& image, double scale = 1);
QString plainText(const Message& message);
/// What the engine says of a type of op or of its family, in the window's language.
QString explanationText(std::string_view english);
QString reuseText(int count);
/// Rich text that goes to a step when clicked.
QString stepLink(StepNumber step);
/// With the digits grouped.
QString countText(std::int64_t count);
/// Such as "line 12", or "helpers.py, line 3" if the program has several files.
QString lineText(const Moment& moment, SourceLine line);

} // namespace flowstep
