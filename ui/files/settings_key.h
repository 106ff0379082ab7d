#pragma once

#include <QString>

namespace flowstep {

/// Where the settings keep something of that kind, such as "watches", for one of the user's files.
inline QString settingsKey(const char* kind, const QString& path) {
    return QLatin1String(kind) + '/' + QString::fromLatin1(path.toUtf8().toPercentEncoding());
}

} // namespace flowstep
