#pragma once

#include "ui/source/run_source.h"

#include <QThreadPool>

namespace flowstep {

/// Writes runs to `.flowtrace` files, off the window's thread.
class RecordingSaver final : public QObject {
    Q_OBJECT
public:
    RecordingSaver() { m_pool.setMaxThreadCount(1); }
    ~RecordingSaver() override { m_pool.waitForDone(); }

    /// Saves the steps and values that there are. The file is replaced whole or not at all.
    void save(RunSource& run, const QString& path);
    /// Waits for that, and for its signal.
    void finish();
    /// Waits too, but leaves `saved` in its receivers' queues.
    void wait() { m_pool.waitForDone(); }

signals:
    /// The last chance to give its spool the bookmarks.
    void aboutToSave(flowstep::RunSource& run);
    /// `problem` is empty if all was saved.
    void saved(const QString& problem);

private:
    QThreadPool m_pool{this};
};

} // namespace flowstep
