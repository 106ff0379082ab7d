#include "engine/sketch/python/program.h"

#include "engine/formats/written_value.h"
#include "engine/graph/graph.h"
#include "engine/graph/name_letters.h"
#include "engine/graph/session_services.h"
#include "engine/sketch/python/graph_writer.h"
#include "engine/sketch/python/literals.h"

#include <algorithm>

namespace flowstep::sketch::python {
namespace {

constexpr int blockedMilliseconds = 1000;

class RunWriter {
public:
    RunWriter(const Graph& graph, const GraphWriter& names, Listing& listing, std::int64_t seed)
        : m_graph(graph), m_names(names), m_listing(listing), m_random(seed, 1) {}

    void write(const std::vector<HandRun>& runs) {
        std::vector<std::pair<const HandRun*, Strings>> statements;
        for (const HandRun& run : runs) {
            try {
                statements.emplace_back(&run, linesFor(run));
            } catch (const std::exception& error) {
                m_listing.add("# A run is left out: " + quoted(error.what()));
            }
        }
        if (statements.empty())
            return;
        m_listing.skipLine();
        m_listing.open("with tf.Session() as sess:");
        for (auto first = statements.begin(); first != statements.end();) {
            const auto end = std::find_if(first, statements.end(), [&](const auto& other) {
                return other.second != first->second || other.first->error != first->first->error;
            });
            writeRepeated(*first->first, first->second, end - first);
            first = end;
        }
        if (m_hasRunners) {
            m_listing.add("coordinator.request_stop()");
            m_listing.add("coordinator.join(threads)");
        }
    }

private:
    void writeRepeated(const HandRun& run, const Strings& lines, std::ptrdiff_t count) {
        if (count > 1)
            m_listing.open(fmt::format("for _ in range({}):", count));
        if (!run.error.empty())
            m_listing.open("try:");
        for (const std::string& line : lines)
            m_listing.add(line);
        if (!run.error.empty()) {
            m_listing.close();
            m_listing.open(fmt::format("except tf.errors.{}:", errorClassOf(run)));
            m_listing.add(fmt::format("print({}, {})", labelOf(run),
                                      quoted(isBlocked(run) ? "blocks" : errorClassOf(run))));
            m_listing.close();
        }
        if (count > 1)
            m_listing.close();
    }

    static bool isBlocked(const HandRun& run) {
        return run.error == exceptionName(ErrorCode::DeadlineExceeded);
    }

    static std::string_view errorClassOf(const HandRun& run) {
        for (int code = 1; code <= static_cast<int>(ErrorCode::Unauthenticated); ++code)
            if (exceptionName(static_cast<ErrorCode>(code)) == run.error)
                return run.error;
        return "OpError";
    }

    static std::string labelOf(const HandRun& run) {
        Strings names;
        for (const std::string& subject : run.subjects)
            names.push_back(subject.ends_with(":0") ? subject.substr(0, subject.size() - 2)
                                                    : subject);
        return quoted((names.empty() ? "initialize" : commaSeparated(names)) + ":");
    }

    Strings linesFor(const HandRun& run) {
        switch (run.kind) {
        case OrderKind::Run:
            return {runLine(run)};
        case OrderKind::Initialize:
            return initializingLines();
        case OrderKind::Restore:
            return {fmt::format("tf.train.Saver().restore(sess, {})", quoted(checkpointOf(run)))};
        case OrderKind::StartRunners:
            require(!std::exchange(m_hasRunners, true), "The runners are started already.");
            return {"coordinator = tf.train.Coordinator()",
                    "threads = tf.train.start_queue_runners(sess, coordinator)"};
        default:
            return {interventionLine(run)};
        }
    }

    static std::string checkpointOf(const HandRun& run) {
        const std::string& path = run.subjects.at(0);
        return path.ends_with(".index") ? path.substr(0, path.rfind('.')) : path;
    }

    std::string runLine(const HandRun& run) {
        Strings fetches;
        bool givesValues = false;
        for (const std::string& name : run.subjects) {
            const bool isTensor = name.find(':') != std::string::npos;
            // A handle prints as bytes that differ from one machine to the next.
            const Node& node = isTensor ? *m_graph.outputNamed(name).node : m_graph.nodeNamed(name);
            const bool isShown = isTensor && !isHandle(m_graph.outputNamed(name).dtype());
            givesValues |= isShown;
            fetches.push_back(m_names.spellingOf(isShown ? name : node.name));
        }
        Strings feeds;
        for (std::size_t index = 0; index < run.fed.size(); ++index) {
            const Output tensor = m_graph.outputNamed(run.fed[index]);
            feeds.push_back(m_names.spellingOf(run.fed[index]) + ": " +
                            tensorLiteral(formats::feedValue(run.values[index], tensor, m_random)));
        }
        Strings arguments{fetches.size() == 1 ? fetches[0] : listOf(fetches)};
        if (!feeds.empty())
            arguments.push_back("feed_dict={" + commaSeparated(feeds) + "}");
        if (isBlocked(run))
            arguments.push_back(
                fmt::format("options=tf.RunOptions(timeout_in_ms={})", blockedMilliseconds));
        const std::string call = fmt::format("sess.run({})", commaSeparated(arguments));
        return givesValues ? fmt::format("print({}, {}{})", labelOf(run),
                                         fetches.size() > 1 ? "*" : "", call)
                           : call;
    }

    Strings initializingLines() const {
        const auto globals = m_graph.collected<const Variable*>(collection::globalVariables);
        const std::unordered_set<const Variable*> isGlobal(globals.begin(), globals.end());
        Strings others;
        for (int id = 0; id < m_graph.nodeCount(); ++id) {
            const Node& node = m_graph.node(id);
            if (node.role() == OpRole::Variable && !isGlobal.contains(m_graph.variableOf(node)) &&
                m_graph.findNode(node.name + "/Assign") != nullptr)
                others.push_back(quoted(node.name + "/Assign"));
        }
        for (const Node* table : m_graph.collected<const Node*>(collection::tableInitializers))
            others.push_back(m_names.spellingOf(table->name));
        Strings lines{"sess.run(tf.global_variables_initializer())"};
        if (!others.empty())
            lines.push_back(fmt::format("sess.run({})", listOf(others)));
        return lines;
    }

    std::string interventionLine(const HandRun& run) {
        const Node& node = m_graph.nodeNamed(run.subjects.at(0));
        const std::string object = m_names.objectOf(node.name);
        require(!object.empty() &&
                    (node.role() == OpRole::Queue) == (run.kind != OrderKind::SetVariable),
                "'{}' cannot be changed that way.", node.name);
        if (run.kind == OrderKind::SetVariable)
            return fmt::format(
                "{}.load({}, sess)", object,
                tensorLiteral(formats::feedValue(run.values.at(0), node.output(), m_random)));
        if (run.kind != OrderKind::Enqueue)
            return fmt::format("sess.run({}.{}())", object,
                               run.kind == OrderKind::Close ? "close" : "dequeue");
        const QueueSpec queue = queueSpecOf(node);
        Strings item;
        for (std::size_t index = 0; index < queue.dtypes.size(); ++index)
            item.push_back(tensorLiteral(formats::writtenValue(
                run.values.at(index), queue.dtypes[index],
                index < queue.shapes.size() ? queue.shapes[index] : PartialShape(), m_random)));
        return fmt::format("sess.run({}.enqueue({}))", object, listOf(item));
    }

    const Graph& m_graph;
    const GraphWriter& m_names;
    Listing& m_listing;
    Philox m_random;
    bool m_hasRunners = false;
};

} // namespace
} // namespace flowstep::sketch::python

namespace flowstep::sketch {

std::string pythonProgram(const Assembly& assembly, const HandRuns& runs) {
    python::Listing listing;
    for (const BlockId id : assembly.sketch().ids()) {
        const Block& block = assembly.sketch().at(id);
        require(assembly.kinds().find(block.type) != nullptr,
                "'{}' is a {} op, which Flowstep cannot build, so it cannot be written as Python.",
                block.name, block.type);
        require(hasOnlyNameLetters(block.name),
                "'{}' cannot be written as Python: TensorFlow allows only A to Z, digits and _ . - "
                "/ in a name.",
                block.name);
        if (!assembly.part(id).isFinished())
            listing.add(fmt::format("# {} is left out: {}", python::quoted(block.name),
                                    python::quoted(toText(assembly.part(id).problem))));
    }
    python::GraphWriter graph(assembly, listing);
    graph.write();
    python::RunWriter(assembly.graph(), graph, listing, runs.seed).write(runs.runs);
    return listing.text();
}

} // namespace flowstep::sketch
