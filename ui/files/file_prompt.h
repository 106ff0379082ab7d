#pragma once

#include <QStringList>

class QWidget;

namespace flowstep {

/// Proposes the place and the name of `source`. The name gets the suffix of the chosen filter.
/// Empty if the user thinks better of it.
QString askWhereToWrite(QWidget& parent, const QString& title, const QString& source,
                        const QStringList& filters);

/// Says why a file was not written or read. Does nothing if there is no reason.
void complain(QWidget& parent, const QString& reason, const QString& title = {});
/// Waits for the place of the button that is chosen. Enter takes the first, and Escape the last.
int askUser(QWidget& parent, const QString& title, const QString& question,
            const QStringList& buttons);

} // namespace flowstep
