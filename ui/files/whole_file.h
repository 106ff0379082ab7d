#pragma once

#include <QString>

#include <functional>

namespace flowstep {

/// Replaces the file whole or not at all. Gives the reason why not, or nothing.
QString writeWhole(const QString& path, const QByteArray& bytes);
/// The same, with the pieces that `next` gives until one is empty.
QString writeWholeFrom(const QString& path, const std::function<QByteArray()>& next);

} // namespace flowstep
