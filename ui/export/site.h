#pragma once

#include <QStringList>

namespace flowstep {

/// `flowstep site`: a folder of web pages with those lessons, or else with the built-in ones, in
/// English and Chinese. Complains on standard error, and gives the exit status.
int exportSite(const QString& workerExecutable, const QString& folder, QStringList lessons);

} // namespace flowstep
