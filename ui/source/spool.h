#pragma once

#include "engine/recording/trace_file.h"

#include <QTemporaryFile>
#include <QThreadPool>

namespace flowstep {

/// A temporary recording of all that the worker sends, so that Save has the steps that memory has
/// let go.
class Spool final : public QObject {
    Q_OBJECT

public:
    static constexpr std::int64_t mostBytes = std::int64_t{1} << 30;

    ~Spool() override { m_pool.waitForDone(); }

    void restart();
    void record(const Event& event, std::string_view record);
    /// Copies what there is, off the window's thread. The file is replaced whole or not at all.
    void save(const QString& path);
    /// Waits for that, and for its signal.
    void finishSaving();

    /// Is saved after the last step.
    std::optional<SavedRehearsal> rehearsed;

signals:
    /// `problem` is empty if all was saved.
    void saved(const QString& problem);

private:
    std::shared_ptr<QTemporaryFile> m_file;
    std::unique_ptr<TraceWriter> m_writer;
    QThreadPool m_pool{this};
};

} // namespace flowstep
