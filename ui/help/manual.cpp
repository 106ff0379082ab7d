#include "ui/help/manual.h"

#include <QRegularExpression>
#include <QResource>

namespace flowstep {
namespace {

QString textOf(const QString& path) {
    return QString::fromUtf8(QResource(":/manual/" + path).uncompressedData());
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
