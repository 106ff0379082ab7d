#pragma once

#include <QString>

namespace flowstep {

/// Quoted, and so that no spreadsheet takes it for a formula.
inline QByteArray csvField(QString text) {
    if (!text.isEmpty() && QStringLiteral("=+-@\t\r").contains(text.front()))
        text.prepend('\'');
    return '"' + text.replace('"', "\"\"").toUtf8() + '"';
}

} // namespace flowstep
