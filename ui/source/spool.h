#pragma once

#include "engine/recording/trace_file.h"

#include <QCoreApplication>

#include <memory>

namespace flowstep {

/// A temporary recording of all steps of a run, so that Save has those too that the window has let
/// go.
class Spool {
    Q_DECLARE_TR_FUNCTIONS(Spool)
public:
    /// What a saved file is made of. It stays as it is while the run goes on.
    struct Contents {
        std::shared_ptr<const BlockFile> steps; ///< Null if there is none.
        std::int64_t size = 0;
        std::string ending;
        QString problem; ///< Why it lacks steps, if it does.
    };

    /// Until then it records nothing.
    void start(std::int64_t mostBytes);
    void record(const Event& event, std::string_view record);
    bool isWhole() const { return m_writer != nullptr && m_writer->failure().empty(); }
    Contents contents();

    /// Is saved after the last step.
    std::optional<SavedRehearsal> rehearsed;

private:
    std::shared_ptr<BlockFile> m_file;
    std::unique_ptr<TraceWriter> m_writer;
    QString m_whyNoFile;
};

} // namespace flowstep
