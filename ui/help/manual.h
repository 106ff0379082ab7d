#pragma once

#include <QStringList>

#include <vector>

namespace flowstep {

/// A page of the manual, which is built into the program.
struct ManualPage {
    QString name; ///< Of its file, such as "window.md".
    QString title;
    QString text; ///< Markdown, or HTML for a page that has no file.
};

/// In the order in which the README lists them.
std::vector<ManualPage> manualPages();
/// As a link names a heading.
QString anchorOf(const QString& heading);

} // namespace flowstep
