#include "app/commands.h"

#include <CLI/CLI.hpp>

#include "engine/formats/lesson_cells.h"
#include "engine/protocol/pins.h"
#include <cstring>
#include <fnmatch.h>
#include <malloc.h>
#include <set>
#include <span>
#include <unistd.h>

using namespace flowstep;

namespace {

int openWindow(char** words) {
    std::string window = ownFolder() / "flowstep-window";
    words[0] = window.data();
    execv(window.c_str(), words);
    return complain(window + " could not be started: " + std::strerror(errno), failureStatus);
}

/// The flags for a graph are common names, which a program must be free to use for itself.
bool runsGraph(std::span<char*> words) {
    const auto hasWord = [&](const char* pattern) {
        return std::ranges::any_of(
            words, [&](const char* word) { return fnmatch(pattern, word, FNM_EXTMATCH) == 0; });
    };
    return !hasWord("*.@(py|ipynb)") && hasWord("@(--fetch*|*.pb|*.pbtxt|*.meta|*.gz)");
}

void addSeed(CLI::App& command, int& seed) {
    command.add_option("--seed", seed, "Seeds the scheduler and all random numbers.")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()));
}

void addProgramOptions(CLI::App& command, RunOptions& options) {
    command.allow_extras();
    command.add_option("PROGRAM", options.program.path, "A .py or .ipynb file.")->required();
    addSeed(command, options.seed);
    command.add_option("--venv", options.program.virtualenv, "A virtualenv to import from.");
    command.add_option("--unsaved-text", options.program.textPath)->group("");
    command.footer("Other words after PROGRAM, and all after --, are the program's.");
}

void addChoiceOptions(CLI::App& command, RunOptions& options) {
    command.add_option_function<std::string>(
        "--schedule",
        [&options](const std::string& text) {
            try {
                options.schedule = parseSchedule(text);
            } catch (const Error& error) {
                throw CLI::ValidationError(error.what());
            }
        },
        "Follows a schedule that explore has given.");
    command
        .add_option_function<std::string>(
            "--schedule-preset",
            [&options](const std::string& name) {
                options.preset =
                    static_cast<Preset>(std::ranges::find(presetNames, name) - presetNames.begin());
            },
            "How the scheduler shares out the turns.")
        ->check(CLI::IsMember(std::vector<std::string>(presetNames.begin(), presetNames.end())));
}

void addRunOptions(CLI::App& command, RunOptions& options) {
    addProgramOptions(command, options);
    addChoiceOptions(command, options);
    command.add_option("--record", options.recordPath, "Writes a recording, as OUT.flowtrace.");
    command.footer("Other words after PROGRAM, and all after --, are the program's.\n"
                   "For a graph file, see: flowstep run --fetch NAME --help");
}

void addGraphOptions(CLI::App& command, GraphRunOptions& options) {
    command.add_option("GRAPH", options.path, "A graph file or its folder.")->required();
    addSeed(command, options.seed);
    command.add_option("--checkpoint", options.checkpoint,
                       "The prefix of a checkpoint to restore.");
    command
        .add_option("--feed", options.feeds,
                    "NAME=VALUE: a .npy or .csv file, zeros, random or [1, 2].")
        ->allow_extra_args(false);
    command.add_option("--fetch", options.fetches, "The name of a tensor or an op.")
        ->allow_extra_args(false)
        ->required();
    command.add_option("--out", options.outFolder, "The folder for 0.npy, 1.npy and so on.")
        ->required();
    command.add_flag("--start-runners", options.startsRunners, "Starts the file's queue runners.");
    command.add_flag("--stand-ins", options.allowsStandIns,
                     "Lets ops that Flowstep lacks give zeros.");
}

void addExportOptions(CLI::App& command, RunOptions& options, std::string& outPath) {
    command
        .add_option("FILE", options.program.path, "A graph file, a recording, or a program to run.")
        ->required();
    command.add_option("-o,--out", outPath, "A .svg, .png, .pdf, .dot, .pbtxt, .py or .html file.")
        ->required();
    addSeed(command, options.seed);
    command.add_option("--venv", options.program.virtualenv, "A virtualenv to import from.");
    // The window's program reads these.
    command.add_option("--step", "The step to draw, or the first of a web page.")
        ->check(CLI::NonNegativeNumber);
    command.add_option("--unfold", "A scope to draw open.")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    command.add_flag("--left-to-right")->description("Draws the flow across instead of down.");
    command.add_option("--colour-by", "What the colours show.")
        ->check(CLI::IsMember({"scope", "family", "device"}));
}

void applyPins(const CLI::App& command, RunOptions& options) {
    const Pins pins(formats::openingSettingsOf(options.program.path));
    if (command.count("--seed") == 0)
        options.seed = pins.seed.value_or(options.seed);
    if (const CLI::Option* preset = command.get_option_no_throw("--schedule-preset");
        preset == nullptr || preset->empty())
        options.preset = pins.preset.value_or(options.preset);
}

int dispatch(std::span<char*> words) {
    const std::set<std::string_view> headless{"run",    "info",    "diff",     "trace",
                                              "export", "explore", "check",    "worker",
                                              "--help", "-h",      "--version"};
    if (words.size() < 2 || !headless.contains(words[1]))
        return openWindow(words.data());
    const std::span<char*> own(words.begin(), std::ranges::find(words, std::string_view("--")));

    CLI::App app("Flowstep shows a TensorFlow 1 program run, one op at a time.", "flowstep");
    app.set_version_flag("--version", FLOWSTEP_VERSION);
    app.footer("flowstep [FILE] [--seed N] [--venv DIR] [-- ARG...] opens the window.");
    RunOptions program;
    GraphRunOptions graph;
    CLI::App& run = *app.add_subcommand("run", "Runs a program or a graph with no window.");
    if (runsGraph(own))
        addGraphOptions(run, graph);
    else
        addRunOptions(run, program);
    CLI::App& info = *app.add_subcommand("info", "Counts what a graph file holds.");
    info.add_option("FILE", graph.path, "A graph file or its folder.")->required();
    bool wantsJson = false;
    info.add_flag("--json", wantsJson, "Prints one JSON object.");
    std::string otherPath;
    CLI::App& diff = *app.add_subcommand("diff", "Lists the nodes in which two graphs differ.");
    diff.add_option("A", graph.path, "The earlier graph file or program.")->required();
    diff.add_option("B", otherPath, "The later one.")->required();
    diff.add_flag("--json", wantsJson, "Prints one JSON object.");

    CLI::App& exporter = *app.add_subcommand(
        "export", "Writes a graph as a picture, as text or as Python, or a run as a web page.");
    addExportOptions(exporter, program, otherPath);

    TraceOptions traced;
    CLI::App& trace = *app.add_subcommand("trace", "Prints the state of a recording at a step.");
    trace.add_option("RECORDING", traced.path, "A .flowtrace file.")->required();
    trace.add_option("--step", traced.step, "The last, unless given.")
        ->check(CLI::NonNegativeNumber);
    trace.add_option("--session", traced.session, "From 0. The last, unless given.")
        ->check(CLI::NonNegativeNumber);
    trace.add_flag("--json", wantsJson, "Prints one JSON object.");

    ExploreOptions exploring;
    CLI::App& explore =
        *app.add_subcommand("explore", "Lists what a program may do under any schedule.");
    addProgramOptions(explore, program);
    explore.add_option("--time-budget", exploring.seconds, "In seconds. 45, unless given.")
        ->check(CLI::PositiveNumber);
    explore.add_flag("--json", exploring.wantsJson, "Prints one JSON object.");
    CLI::App& check =
        *app.add_subcommand("check", "Runs a program, or reads a graph, and reports mistakes.");
    addProgramOptions(check, program);
    addChoiceOptions(check, program);
    check.add_flag("--json", wantsJson, "Prints one JSON object.");

    int socket = -1;
    CLI::App& worker = *app.add_subcommand("worker")->group("");
    addRunOptions(worker, program);
    worker.add_option("--channel", socket)->required();
    try {
        app.parse(static_cast<int>(own.size()), own.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageStatus;
    }

    if (info.parsed())
        return infoCommand(graph.path, wantsJson);
    if (trace.parsed())
        return traceCommand(traced, wantsJson);
    if (diff.parsed())
        return diffCommand(graph.path, otherPath, wantsJson);
    if (exporter.parsed() && !otherPath.ends_with(".pbtxt") && !otherPath.ends_with(".py"))
        return openWindow(words.data());
    if (!graph.fetches.empty())
        return runGraphCommand(graph);
    std::vector<std::string>& arguments = program.program.arguments;
    arguments = app.remaining(true);
    const std::span<char*> rest = words.subspan(std::min(own.size() + 1, words.size()));
    arguments.insert(arguments.end(), rest.begin(), rest.end());
    if (!worker.parsed())
        applyPins(*app.get_subcommands().front(), program);
    if (exporter.parsed())
        return exportTextCommand(program, otherPath);
    if (explore.parsed())
        exploreCommand(program, exploring, words.data());
    if (check.parsed())
        checkCommand(program, wantsJson);
    if (run.parsed())
        runCommand(program);
    workerCommand(program, socket);
}

} // namespace

int main(int count, char** words) {
    // Each run of a graph frees what the next one needs. Given back to the system, those pages
    // would have to be faulted in again.
    constexpr int largestKeptBlock = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, largestKeptBlock);
    mallopt(M_TRIM_THRESHOLD, 8 * largestKeptBlock);
    try {
        return dispatch({words, static_cast<std::size_t>(count)});
    } catch (const std::exception& error) {
        _exit(complain(error.what(), failureStatus));
    }
}
