#include "ui/help/manual.h"

#include <QFile>
#include <QRegularExpression>

namespace flowstep {
namespace {

QString textOf(const QString& path) {
    QFile file(":/manual/" + path);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

} // namespace

std::vector<ManualPage> manualPages() {
    const QRegularExpression row(R"(^\| \[(.+?)\]\(docs/(.+?)\))",
                                 QRegularExpression::MultilineOption);
    std::vector<ManualPage> pages;
    for (const QRegularExpressionMatch& found : row.globalMatch(textOf("README.md")))
        pages.push_back(
            {found.captured(2), found.captured(1), textOf("docs/" + found.captured(2))});
    return pages;
}

QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-');
}

} // namespace flowstep
