#pragma once

#include "app/commands.h"
#include "engine/protocol/brief_step.h"
#include "engine/recording/trace_file.h"
#include "engine/values/value_keeper.h"

namespace flowstep {

/// Writes a run's steps and values to a file, and what the program prints to where it would go
/// unrecorded.
class Recorder final : EventSink, public BriefStepSink {
public:
    /// Fails if the file cannot be made.
    explicit Recorder(const RunOptions& options);

    /// It is both the sink of the runtime's events and the observer of its values.
    ValueKeeper& keeper() { return m_keeper; }
    /// Tells whether all steps were written.
    bool finish(const Event& last);

private:
    void record(const Event& event) override;
    void recordBrief(std::string_view record) override;
    void write(const Event& event);
    void closeGaps() const;

    std::string m_path;
    std::string m_absolutePath; ///< The program may change the working folder.
    int m_mebibytes;
    std::shared_ptr<BlockFile> m_file;
    ValueWriter m_values;
    TraceWriter m_steps;
    ValueKeeper m_keeper;
    std::optional<event::ValuesThinned> m_thinning;
};

} // namespace flowstep
