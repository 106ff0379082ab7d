#pragma once

#include "ui/documents/document_manager.h"

#include <QDir>
#include <QLockFile>

namespace flowstep {

/// Keeps a copy of unsaved work, at most a second old, and offers back what a crash has left.
class CrashRecovery final : public QObject {
    Q_OBJECT

public:
    CrashRecovery(DocumentManager& documents, QWidget& window, const QString& folder);

    void offer();
    /// The user has saved the work, or given it up.
    void forget();

private:
    void keep();
    QString restore(const QJsonObject& copy);

    DocumentManager& m_documents;
    QWidget& m_window;
    QDir m_folder;
    QString m_path;
    QLockFile m_lock; ///< Tells other windows that this one lives.
    QTimer m_delay;
    bool m_hasComplained = false;
};

} // namespace flowstep
