#pragma once

#include "engine/recording/trace_file.h"
#include "ui/source/incremental_task.h"
#include "ui/source/run_source.h"

namespace flowstep {

/// A run that is read from a `.flowtrace` file, a slice at a time.
class SavedRun final : public RunSource {
    Q_OBJECT

public:
    /// All that is read goes into the spool too, so that it can be saved again with new bookmarks.
    SavedRun(Launch launch, std::size_t memoryBudget, Spool& spool);

    bool isOpening() const override { return m_reading.isBusy(); }
    void start() override;
    void stop() override;

signals:
    /// The file has bookmarks. This comes before `rested`.
    void rehearsalRead(const flowstep::SavedRehearsal& rehearsal);

private:
    /// Gives false at the end of the file, or of what can be read of it.
    bool readStep();
    void record(const Event& event, std::string_view record);
    void finish();

    Spool& m_spool;
    PathRestorer m_restorer;
    PathHider m_hider;
    std::optional<TraceReader> m_reader;
    IncrementalTask m_reading;
};

} // namespace flowstep
