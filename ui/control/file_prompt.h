#pragma once

#include <QStringList>

class QWidget;

namespace flowstep {

/// Proposes the place and the name of `source`. The name gets the suffix of the chosen filter.
/// Empty if the user thinks better of it.
QString askWhereToWrite(QWidget& parent, const QString& title, const QString& source,
                        const QStringList& filters);

/// Says why a file was not written. Does nothing if there is no reason.
void complain(QWidget& parent, const QString& reason);

} // namespace flowstep
