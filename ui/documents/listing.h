#pragma once

#include <QStringList>

// Code as it comes from a web page.
namespace flowstep {

/// With "\n" for every line end.
QString withNewlines(QString text);

/// Of `tf`, `np`, `time` and `threading`, those that the text uses and never binds.
QStringList missingImports(const QString& text);
QString withImports(const QString& text, const QStringList& names);

QString withoutLineNumbers(const QString& text);
/// Outside strings and comments, Python takes no no-break, wide or zero-width space.
QString withPlainSpaces(const QString& text);
/// Whether a line that Python cannot read is a sentence, and no slip in code.
bool isProse(const QString& line);
/// Lines count from 1.
QString withLineCommentedOut(const QString& text, int line);
/// Takes off the indentation that all lines share.
QString unindented(const QString& text);

} // namespace flowstep
