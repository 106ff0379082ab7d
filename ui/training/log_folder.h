#pragma once

#include "engine/recording/curves.h"

#include <QThreadPool>
#include <QTimer>

namespace flowstep {

/// The summaries in the events files of a folder and of those within it. It reads them off the
/// window's thread, and keeps reading what is added.
class LogFolder final : public QObject {
    Q_OBJECT

public:
    explicit LogFolder(const QString& path);
    ~LogFolder() override;

    const QString& path() const { return m_path; }
    /// Null until the first reading is done.
    const std::shared_ptr<const Curves>& curves() const { return m_curves; }
    /// Why a file could not be read to its end. Empty if all could.
    const QString& damage() const { return m_damage; }

signals:
    void changed();

private:
    class Reader;

    void read();

    QString m_path;
    std::unique_ptr<Reader> m_reader;
    std::shared_ptr<const Curves> m_curves;
    QString m_damage;
    QTimer m_rest{this};
    QThreadPool m_pool{this};
};

} // namespace flowstep
