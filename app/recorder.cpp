#include "app/recorder.h"

#include "engine/formats/files.h"
#include "engine/runtime/runtime.h"

namespace flowstep {

Recorder::Recorder(const RunOptions& options)
    : m_path(options.recordPath), m_absolutePath(std::filesystem::absolute(m_path)),
      m_mebibytes(options.history.mebibytes), m_file(BlockFile::create(m_path)),
      m_values(m_file, options.history.forValues()), m_steps(m_file),
      m_keeper(m_values, *this, {}) {
    m_steps.beforeWriting = [this] { m_values.flush(); };
    m_steps.makeRoom = [this] { return m_values.makeRoom(); };
    m_steps.record(event::Started{options.seed, options.preset});
    if (options.schedule)
        m_steps.record(event::ScheduleSet{*options.schedule});
}

void Recorder::record(const Event& event) {
    write(event);
    if (const auto* piece = std::get_if<event::Printed>(&event))
        Runtime::write(piece->stream, piece->text);
    else if (const auto* thinning = std::get_if<event::ValuesThinned>(&event))
        m_thinning = *thinning;
    // What a line did must be on disk even if the next one kills the process.
    else if (const auto* step = std::get_if<event::StepEnded>(&event);
             step != nullptr &&
             (step->kind == event::StepKind::Line || (step->endsRun && step->line.isKnown())))
        m_steps.flush();
}

void Recorder::recordBrief(std::string_view record) {
    m_keeper.countStep();
    m_steps.recordBrief(record);
}

void Recorder::write(const Event& event) {
    const std::optional<Event> masked = m_keeper.passwords(event);
    m_steps.record(masked ? *masked : event);
}

bool Recorder::finish(const Event& last) {
    m_values.flush();
    m_keeper.reportThinning();
    write(last);
    m_steps.flush();
    if (!m_steps.failure().empty()) {
        complain(fmt::format("The recording '{}' is cut short: {}.", m_path, m_steps.failure()), 0);
        return false;
    }
    if (m_thinning) {
        const std::string reason =
            m_thinning->failure.empty()
                ? fmt::format("they would not fit into --history-mib {}", m_mebibytes)
                : m_thinning->failure;
        complain(
            fmt::format("The recording '{}' has every step, but lacks {}: {}.", m_path,
                        m_thinning->keptFrom > 0
                            ? fmt::format("most whole values before step {}", m_thinning->keptFrom)
                            : "some whole values",
                        reason),
            0);
    }
    if (m_values.hasGaps())
        closeGaps();
    return true;
}

/// A gap takes no room here, but would in a copy of the file. If the disk cannot hold both for a
/// moment, the gaps stay.
void Recorder::closeGaps() const {
    try {
        const std::string path = std::filesystem::canonical(m_absolutePath);
        if (!std::filesystem::is_regular_file(path))
            return;
        const std::shared_ptr<const BlockFile> sparse = BlockFile::open(path);
        formats::PendingFile pending(path);
        const auto dense = BlockFile::create(pending.temporaryPath());
        bool isCopied = dense->append(sparse->read({0, traceHeadBytes})).has_value();
        BlockReader blocks(sparse, traceHeadBytes);
        while (isCopied && blocks.next())
            if (!blocks.label() || blocks.label()->kind != BlockKind::Gap)
                isCopied = dense->append(sparse->read(blocks.place())).has_value();
        std::filesystem::permissions(pending.temporaryPath(),
                                     std::filesystem::status(path).permissions());
        if (isCopied && blocks.end() == BlockReader::End::Whole)
            pending.commit();
    } catch (const std::exception& error) {
        complain(fmt::format("The recording is whole, but keeps its gaps. {}", error.what()), 0);
    }
}

} // namespace flowstep
