#include "ui/files/whole_file.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSaveFile>

#include <utility>

namespace flowstep {

QString writeWhole(const QString& path, const QByteArray& bytes) {
    return writeWholeFrom(path, [rest = bytes]() mutable { return std::exchange(rest, {}); });
}

QString writeWholeFrom(const QString& path, const std::function<QByteArray()>& next) {
    // Qt would follow a link to a device, and put a file in the device's place.
    if (const QFileInfo target(path); target.exists() && !target.isFile())
        return QCoreApplication::translate("Launch", "%1 is not a file.").arg(path);
    QSaveFile file(path);
    // Qt 6.4 commits a file though the rest of its buffer found no room on the disk.
    bool isWell = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    for (QByteArray rest; isWell && (!rest.isEmpty() || !(rest = next()).isEmpty());) {
        // Only the write after a short one tells the cause.
        const qint64 count = file.write(rest);
        isWell = count > 0;
        rest = rest.mid(count);
    }
    if (isWell && file.commit())
        return {};
    return QCoreApplication::translate("flowstep::Document",
                                       "%1 could not be written, and is as it was: %2.")
        .arg(path, file.errorString());
}

} // namespace flowstep
