#pragma once

#include <QDir>
#include <QFile>
#include <QMap>
#include <QRegularExpression>

namespace flowstep {

/// The pages of the manual in that folder, by their names.
inline QMap<QString, QString> pagesIn(const QString& folder) {
    QMap<QString, QString> pages;
    for (const QFileInfo& page : QDir(folder).entryInfoList({"*.md"}))
        if (QFile file(page.filePath()); file.open(QIODevice::ReadOnly))
            pages[page.fileName()] = file.readAll();
    return pages;
}

/// The files that a page tells its reader to save, by their names.
inline QMap<QString, QByteArray> listingsIn(const QString& page) {
    const QRegularExpression listing("Save this as `([^`]+)`:\n\n```python\n(.*?)```",
                                     QRegularExpression::DotMatchesEverythingOption);
    QMap<QString, QByteArray> listings;
    for (const QRegularExpressionMatch& found : listing.globalMatch(page))
        listings[found.captured(1)] = found.captured(2).toUtf8();
    return listings;
}

} // namespace flowstep
