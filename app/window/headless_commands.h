#pragma once

#include <QStringList>

namespace flowstep {

/// Whether the word names a command that needs Qt, but no display.
bool isHeadlessCommand(const QString& word);
/// `flowstep` has checked the words, and explains them. Gives the exit status.
int runHeadlessCommand(const QString& workerExecutable, const QStringList& words);

} // namespace flowstep
