#include "ui/documents/crash_recovery.h"

#include "engine/sketch/sketch_file.h"
#include "ui/files/file_prompt.h"
#include "ui/files/whole_file.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QUuid>

namespace flowstep {

CrashRecovery::CrashRecovery(DocumentManager& documents, QWidget& window, const QString& folder)
    : QObject(&documents), m_documents(documents), m_window(window), m_folder(folder),
      m_path(m_folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_path + ".lock") {
    m_delay.setSingleShot(true);
    m_delay.setInterval(1000);
    connect(&m_delay, &QTimer::timeout, this, &CrashRecovery::keep);
    connect(&documents, &DocumentManager::changed, this, [this] {
        if (m_documents.document() == nullptr || !m_documents.document()->isModified())
            forget();
        else if (!m_delay.isActive())
            m_delay.start();
    });
}

void CrashRecovery::keep() {
    const Document& document = *m_documents.document();
    const QJsonObject copy{{"version", 1},
                           {"path", document.path()},
                           {"untitled", document.isUntitled()},
                           {"graph", m_documents.sketch() != nullptr},
                           {"text", QString::fromUtf8(document.snapshot())}};
    m_folder.mkpath(".");
    if (!m_lock.isLocked())
        m_lock.tryLock();
    const QString problem = writeWhole(m_path, QJsonDocument(copy).toJson());
    if (!problem.isEmpty() && !std::exchange(m_hasComplained, true))
        complain(m_window, tr("After a crash, your unsaved work would be lost. %1").arg(problem));
}

void CrashRecovery::forget() {
    m_delay.stop();
    QFile::remove(m_path);
}

void CrashRecovery::offer() {
    for (const QFileInfo& left : m_folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(left.filePath() + ".lock");
        lock.setStaleLockTime(0);
        QFile file(left.filePath());
        if (!lock.tryLock() || !file.open(QIODevice::ReadOnly))
            continue;
        const QJsonObject copy = QJsonDocument::fromJson(file.readAll()).object();
        if (copy["version"] != 1)
            continue;
        const int choice =
            askUser(m_window, tr("Unsaved Work"),
                    tr("Flowstep ended before your changes to %1 were saved. They are from %2.")
                        .arg(QFileInfo(copy["path"].toString()).fileName(),
                             QLocale().toString(left.lastModified(), QLocale::ShortFormat)),
                    {tr("Restore"), tr("Discard"), tr("Later")});
        if (choice == 1)
            file.remove();
        if (choice != 0)
            continue;
        if (const QString problem = restore(copy); !problem.isEmpty())
            return complain(m_window,
                            tr("Your work stays in %1. %2").arg(left.filePath(), problem));
        keep();
        if (QFile::exists(m_path))
            file.remove();
        return;
    }
}

QString CrashRecovery::restore(const QJsonObject& copy) {
    const QFileInfo file(copy["path"].toString());
    const bool isGraph = copy["graph"].toBool();
    const auto hasFitting = [&] {
        return isGraph ? m_documents.sketch() != nullptr : m_documents.program() != nullptr;
    };
    bool isOpen = !copy["untitled"].toBool() && file.exists() &&
                  m_documents.open({.program = file.filePath(), .workingFolder = file.path()}) &&
                  hasFitting();
    if (!isOpen)
        isOpen = isGraph ? m_documents.openSketch(file.completeBaseName(), {})
                         : m_documents.openScratch({});
    if (!isOpen)
        return tr("It will be offered again at the next start.");
    try {
        m_documents.document()->restore(copy["text"].toString().toUtf8());
        return {};
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace flowstep
