#include "ui/source/recording_saver.h"

#include "ui/files/whole_file.h"

namespace flowstep {
namespace {

/// Hands out a file piece by piece: the steps, the bookmarks, and then the values.
class SavedPieces {
public:
    SavedPieces(Spool::Contents contents, const ValueFile& values)
        : m_contents(std::move(contents)), m_values(values.file) {
        if (m_values != nullptr)
            m_blocks.emplace(m_values, values.offset);
    }

    QByteArray next() {
        constexpr std::int64_t pieceBytes = 1 << 20;
        if (m_copied < m_contents.size) {
            const std::int64_t size = std::min(pieceBytes, m_contents.size - m_copied);
            return QByteArray::fromStdString(
                m_contents.steps->read({std::exchange(m_copied, m_copied + size), size}));
        }
        if (!m_contents.ending.empty())
            return QByteArray::fromStdString(std::exchange(m_contents.ending, {}));
        while (m_blocks && m_blocks->next())
            if (const auto& label = m_blocks->label();
                label && label->holdsValues() && !label->isPrivate)
                return QByteArray::fromStdString(m_values->read(m_blocks->place()));
        return {};
    }

    QString problem() const {
        const bool lacksValues = m_blocks && m_blocks->end() == BlockReader::End::Damaged;
        return lacksValues && m_contents.problem.isEmpty()
                   ? RecordingSaver::tr("All steps were saved, but not all their whole values.")
                   : m_contents.problem;
    }

private:
    Spool::Contents m_contents;
    std::int64_t m_copied = 0;
    std::shared_ptr<const BlockFile> m_values;
    std::optional<BlockReader> m_blocks;
};

} // namespace

void RecordingSaver::save(RunSource& run, const QString& path) {
    emit aboutToSave(run);
    Spool::Contents contents = run.spool().contents();
    if (contents.steps == nullptr) {
        emit saved(contents.problem);
        return;
    }
    m_pool.start(
        [this, path,
         pieces = std::make_shared<SavedPieces>(std::move(contents), run.values().file())] {
            try {
                const QString problem = writeWholeFrom(path, [&] { return pieces->next(); });
                emit saved(problem.isEmpty() ? pieces->problem() : problem);
            } catch (const std::exception& error) {
                emit saved(Spool::tr("Nothing was saved. %1").arg(QString::fromUtf8(error.what())));
            }
        });
}

void RecordingSaver::finish() {
    wait();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
}

} // namespace flowstep
