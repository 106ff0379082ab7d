#pragma once

#include "engine/protocol/command.h"
#include "engine/protocol/reply.h"
#include "engine/recording/block_file.h"

#include <QPointer>
#include <QProcess>

#include <deque>
#include <functional>

namespace flowstep {

/// Where the values of a run are written down.
struct ValueFile {
    std::shared_ptr<const BlockFile> file; ///< Null if there is none.
    std::int64_t offset = 0;               ///< Of its first block.
};

/// Gets the whole tensors of one run from `flowstep values`. That process starts with the first
/// question, and again if it dies: it holds nothing that is not in the file.
class ValueFetcher final : public QObject {
    Q_OBJECT
public:
    /// The elements of the answer have the shape that was asked for.
    using Receiver = std::function<void(const reply::ValueSent&)>;

    explicit ValueFetcher(QString executable);
    ~ValueFetcher() override { rest(); }

    const ValueFile& file() const { return m_file; }
    void setFile(ValueFile file) { m_file = std::move(file); }

    /// Calls `receive` later, unless `asker` is gone or has asked again by then.
    void fetch(const ValueSummary& value, const QObject* asker, Receiver receive);
    /// Has the value computed while there is nothing else to do, so that those near it come
    /// quickly.
    void prepare(const ValueSummary& value);
    bool isBusy() const { return m_asked || !m_waiting.empty(); }
    /// Ends the process and frees its memory. Open questions get no answer.
    void rest();
    /// For tests and benchmarks. It is 0 while there is no process.
    qint64 processId() const { return m_process.processId(); }

    /// Is asked for what the store lacks. If it gives true, it must call `takeAnswer` later.
    std::function<bool(const command::SendValue&)> askElsewhere;
    void takeAnswer(reply::ValueSent answer);
    /// For when that will not come.
    void giveUpElsewhere();

private:
    struct Question {
        ValueSummary value;
        QPointer<const QObject> asker;
        Receiver receive; ///< Null if the value is only prepared, or no longer wanted.
        bool isRepeated = false;
        bool isAskedElsewhere = false;
    };

    void askNext();
    void send();
    void readAnswers();
    void loseProcess();

    QString m_executable;
    ValueFile m_file;
    QProcess m_process;
    std::string m_unread;
    std::optional<Question> m_asked;
    std::deque<Question> m_waiting;
};

} // namespace flowstep
