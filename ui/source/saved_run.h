#pragma once

#include "engine/recording/trace_file.h"
#include "ui/source/incremental_task.h"
#include "ui/source/run_source.h"

namespace flowstep {

/// A run that is read from a `.flowtrace` file, a slice at a time.
class SavedRun final : public RunSource {
    Q_OBJECT

public:
    SavedRun(Launch launch, const Means& means);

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

    PathRestorer m_restorer;
    PathHider m_hider;
    std::optional<TraceReader> m_reader;
    IncrementalTask m_reading;
};

} // namespace flowstep
