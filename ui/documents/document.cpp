#include "ui/documents/document.h"

#include "engine/sketch/sketch_file.h"
#include "ui/files/whole_file.h"

#include <QFile>

namespace flowstep {
namespace {

std::optional<QByteArray> documentBytes(const QString& path) {
    QFile file(path);
    if (file.size() > sketch::mostSketchBytes || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    return file.readAll();
}

} // namespace

Document::Document(QString path, bool isUntitled)
    : m_path(std::move(path)), m_isUntitled(isUntitled) {}

QString Document::load() {
    const std::optional<QByteArray> bytes = documentBytes(m_path);
    if (!bytes)
        return tr("%1 cannot be read.").arg(m_path);
    m_onDisk = *bytes;
    try {
        decode(m_onDisk);
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
    markSaved();
    emit changed();
    return {};
}

QString Document::saveAs(const QString& path) {
    emit typingMustEnd();
    QByteArray bytes;
    try {
        bytes = encoded();
    } catch (const std::exception& error) {
        return tr("%1 was not saved. %2").arg(path, QString::fromUtf8(error.what()));
    }
    if (QString problem = writeWhole(path, bytes); !problem.isEmpty())
        return problem;
    m_path = path;
    m_isUntitled = false;
    m_onDisk = bytes;
    markSaved();
    emit changed();
    return {};
}

bool Document::hasChangedOnDisk() const {
    return !m_isUntitled && documentBytes(m_path).value_or(m_onDisk) != m_onDisk;
}

void Document::overlookDisk() {
    m_onDisk = documentBytes(m_path).value_or(m_onDisk);
}

} // namespace flowstep
