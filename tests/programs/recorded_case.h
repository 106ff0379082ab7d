#pragma once

#include <QStringList>

namespace flowstep {

/// Empty if words and integers are the same, and reals nearly so. NumPy's padding does not count.
QString difference(const QString& wanted, const QString& got);

/// Runs STEM.py with these options, and holds it against the files beside it; see docs/testing.md.
/// Empty if it has done what TensorFlow 1.14 does.
QString faultOfCase(const QString& stem, const QStringList& options);

} // namespace flowstep
