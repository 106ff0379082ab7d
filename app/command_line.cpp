#include "app/command_line.h"

#include "app/standard_streams.h"
#include "engine/formats/graph_location.h"
#include "engine/formats/lesson_cells.h"
#include "engine/protocol/pins.h"

#include <CLI/CLI.hpp>

#include <fnmatch.h>
#include <set>
#include <sstream>
#include <unistd.h>

namespace flowstep {
namespace {

using Command = CommandLine::Command;

/// The flags for a graph are common names, which a program must be free to use for itself.
bool runsGraph(std::span<char*> words) {
    const auto hasWord = [&](const char* pattern) {
        return std::ranges::any_of(
            words, [&](const char* word) { return fnmatch(pattern, word, FNM_EXTMATCH) == 0; });
    };
    if (words[1] == std::string_view("profile"))
        return std::ranges::none_of(words.subspan(2), formats::isProgramFile);
    return !hasWord("*.@(py|ipynb)") &&
           hasWord("@(--fetch*|--signature*|*.pb|*.pbtxt|*.meta|*.gz)");
}

void addSeed(CLI::App& command, int& seed) {
    command.add_option("--seed", seed, "Seeds the scheduler and all random numbers.")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()));
}

void addEnvironment(CLI::App& command, python::Program& program) {
    CLI::Option* virtualenv =
        command.add_option("--venv", program.virtualenv, "A virtualenv to import from.");
    command
        .add_option(
            "--python", program.python,
            "An interpreter, or its environment's folder, whose own TensorFlow builds the graph.")
        ->excludes(virtualenv);
}

void addProgramOptions(CLI::App& command, RunOptions& options) {
    command.allow_extras();
    command.add_option("PROGRAM", options.program.path, "A .py or .ipynb file.")->required();
    addSeed(command, options.seed);
    addEnvironment(command, options.program);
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

void addSkipWaits(CLI::App& command, RunOptions& options) {
    command.add_flag(
        "--skip-waits", options.skipsWaits,
        "Lets a program's sleeps and timeouts pass at once, while no thread can move.");
}

void addWaitOptions(CLI::App& command, RunOptions& options, const std::string& usualPatience) {
    constexpr double longestPatience = 1e9;
    addSkipWaits(command, options);
    command
        .add_option("--patience", options.patience,
                    "Ends a program that has been probably stuck for so many seconds. " +
                        usualPatience)
        ->check(CLI::Validator(
            [](const std::string& text) {
                const double seconds = std::strtod(text.c_str(), nullptr);
                return seconds >= 0 && seconds <= longestPatience
                           ? ""
                           : "It takes a number of seconds, from 0 to 1000000000.";
            },
            "SECONDS"));
}

void addRunOptions(CLI::App& command, RunOptions& options) {
    addProgramOptions(command, options);
    addChoiceOptions(command, options);
    addWaitOptions(command, options, "Without it, the program waits on.");
    command.add_option("--record", options.recordPath, "Writes a recording, as OUT.flowtrace.");
    command
        .add_option(
            "--history-mib", options.history.mebibytes,
            "The budget of a recording, of which whole values get half. 2048, unless given.")
        ->check(CLI::Range(1, 1 << 24));
    command.footer("Other words after PROGRAM, and all after --, are the program's.\n"
                   "A graph file takes --feed, --fetch, --out and --allow-writes instead. For all\n"
                   "of its options, see: flowstep run --fetch NAME --help");
}

void addGraphOptions(CLI::App& command, GraphRunOptions& options) {
    command.add_option("GRAPH", options.path, "A graph file or its folder.")->required();
    addSeed(command, options.seed);
    command.add_option("--checkpoint", options.checkpoint,
                       "The prefix of a checkpoint to restore.");
    command
        .add_option("--feed", options.feeds,
                    "NAME=VALUE: a .npy, .csv, .png or .jpg file, zeros, random or [1, 2].")
        ->allow_extra_args(false);
    command.add_option("--fetch", options.fetches, "The name of a tensor or an op.")
        ->allow_extra_args(false);
    command.add_option("--signature", options.signature,
                       "Feeds and fetches by a SavedModel's own names. Without --fetch, it gives "
                       "all its outputs.");
    command.add_flag("--start-runners", options.startsRunners, "Starts the file's queue runners.");
    command.add_flag("--stand-ins", options.allowsStandIns,
                     "Lets ops that Flowstep lacks give zeros.");
    command.add_flag("--allow-writes", options.allowsWrites,
                     "Lets the graph's ops write, move and delete files.");
}

void addProfileOptions(CLI::App& command, CommandLine& line, bool isForGraph) {
    if (isForGraph) {
        addGraphOptions(command, line.graph);
        command
            .add_option("--runs", line.profiling.runs, "How often to run it. Once, unless given.")
            ->check(CLI::PositiveNumber);
        command.footer("In place of GRAPH, it takes a program as run does.");
    } else {
        addProgramOptions(command, line.program);
        addWaitOptions(command, line.program, "Without it, the program waits on.");
    }
    command.add_option("--trace", line.profiling.tracePath,
                       "Writes a .json file that Perfetto opens.");
}

void addExportOptions(CLI::App& command, RunOptions& options, std::string& outPath) {
    command
        .add_option("FILE", options.program.path, "A graph file, a recording, or a program to run.")
        ->required();
    command.add_option("-o,--out", outPath, "A .svg, .png, .pdf, .dot, .pbtxt, .py or .html file.")
        ->required();
    addSeed(command, options.seed);
    addEnvironment(command, options.program);
    addSkipWaits(command, options);
    // The window's program reads these.
    command.add_option("--step", "The step to draw, or the first of a web page.")
        ->check(CLI::NonNegativeNumber);
    command.add_option("--unfold", "A scope to draw open.")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    command.add_flag("--left-to-right")->description("Draws the flow across instead of down.");
    command.add_option("--colour-by", "What the colours show.")
        ->check(CLI::IsMember({"scope", "family", "device"}));
    command.add_flag("--legend")->description("Adds a key to the colours and the edges.");
    command.add_flag("--schedules")
        ->description("Lets the reader of a web page choose which thread moves.");
}

/// The window's program reads these too.
void addGradeOptions(CLI::App& command) {
    constexpr double longest = 1e6;
    command.add_option("LESSON", "The teacher's copy.")->required()->check(CLI::ExistingFile);
    command.add_option("SUBMISSION", "A program, a notebook, or a recording of work done by hand.")
        ->required()
        ->expected(1, -1)
        ->allow_extra_args();
    command.add_option("--with", "A file or a folder that each run needs in its own folder.")
        ->check(CLI::ExistingPath)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    command.add_option("--venv", "A virtualenv to import from.")->check(CLI::ExistingDirectory);
    command.add_option("--time-limit", "In seconds, for each submission. 30, unless given.")
        ->check(CLI::Range(0.1, longest));
    command.add_option("--patience", "The same for one that is probably stuck. 30, unless given.")
        ->check(CLI::Range(0.0, longest));
    command.add_option("--memory-mib", "For each submission. 2048, unless given.")
        ->check(CLI::Range(256, 1 << 24));
    CLI::Option* json = command.add_flag("--json")->description("Prints one JSON object.");
    command.add_flag("--csv")->description("Prints a table for a spreadsheet.")->excludes(json);
}

void addSiteOptions(CLI::App& command) {
    command.add_option("LESSON", "The built-in ones, unless any is given.")
        ->check(CLI::ExistingFile)
        ->expected(0, -1)
        ->allow_extra_args();
    command.add_option("-o,--out", "A new folder, or that of an earlier site.")->required();
}

void applyPins(const CLI::App& command, RunOptions& options) {
    const Pins pins(formats::openingSettingsOf(options.program.path));
    options.skipsWaits |= pins.isLesson();
    if (command.count("--seed") == 0)
        options.seed = pins.seed.value_or(options.seed);
    if (const CLI::Option* preset = command.get_option_no_throw("--schedule-preset");
        preset == nullptr || preset->empty())
        options.preset = pins.preset.value_or(options.preset);
}

void addJson(CLI::App& command, bool& wantsJson) {
    command.add_flag("--json", wantsJson, "Prints one JSON object.");
}

void addTraceOptions(CLI::App& command, TraceOptions& options, bool& wantsJson) {
    command.add_option("RECORDING", options.path, "A .flowtrace file.")->required();
    CLI::Option* step = command.add_option("--step", options.step, "The last, unless given.")
                            ->check(CLI::NonNegativeNumber);
    command
        .add_option("--run", options.run,
                    "Instead of a step: the end of that run of the main thread, counted from 1.")
        ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 53).description("FROM 1"))
        ->excludes(step);
    command.add_option("--session", options.session, "From 0. The last, unless given.")
        ->check(CLI::NonNegativeNumber)
        ->excludes("--run");
    addJson(command, wantsJson);
    CLI::Option* value =
        command
            .add_option(
                "--value", options.value,
                "Writes this tensor, variable or queue whole, instead of printing the state.")
            ->excludes("--json");
    value->needs(command.add_option("-o,--out", options.outPath, "The .npy file for --value.")
                     ->needs(value));
}

/// Only the window uses this option, so the help leaves it out.
void addReplyPipe(CLI::App& command, ReplyPipe& replies) {
    command.add_option("--reply-pipe", replies.descriptor)->group("");
}

void addCommands(CLI::App& app, CommandLine& line, bool isForGraph) {
    const auto add = [&](Command command, const char* name, const char* purpose) -> CLI::App& {
        return *app.add_subcommand(name, purpose)->callback([&line, command] {
            line.command = command;
        });
    };
    const char* running = "Runs a program or a graph with no window.";
    CLI::App& run = add(isForGraph ? Command::RunGraph : Command::Run, "run", running);
    if (isForGraph) {
        addGraphOptions(run, line.graph);
        run.add_option("--out", line.graph.outFolder, "The folder for 0.npy, 1.npy and so on.")
            ->required();
    } else {
        addRunOptions(run, line.program);
    }

    CLI::App& profile =
        add(isForGraph ? Command::ProfileGraph : Command::ProfileProgram, "profile",
            "Runs a program or a graph, and tells the time and memory of each op and scope.");
    addProfileOptions(profile, line, isForGraph);
    addJson(profile, line.wantsJson);

    CLI::App& info = add(Command::Info, "info", "Counts what a graph file holds.");
    info.add_option("FILE", line.graph.path, "A graph file or its folder.")->required();
    addJson(info, line.wantsJson);

    CLI::App& diff = add(Command::Diff, "diff", "Lists the nodes in which two graphs differ.");
    diff.add_option("A", line.graph.path, "The earlier graph file or program.")->required();
    diff.add_option("B", line.otherPath, "The later one.")->required();
    addSkipWaits(diff, line.program);
    addJson(diff, line.wantsJson);
    addReplyPipe(diff, line.replies);

    CLI::App& exporter =
        add(Command::Export, "export",
            "Writes a graph as a picture, as text or as Python, or a run as a web page.");
    addExportOptions(exporter, line.program, line.otherPath);
    addReplyPipe(exporter, line.replies);

    CLI::App& trace =
        add(Command::Trace, "trace",
            "Prints the state of a recording at a step, or writes one of its tensors.");
    addTraceOptions(trace, line.traced, line.wantsJson);

    CLI::App& explore =
        add(Command::Explore, "explore", "Lists what a program may do under any schedule.");
    addProgramOptions(explore, line.program);
    explore.add_option("--time-budget", line.exploring.seconds, "In seconds. 45, unless given.")
        ->check(CLI::PositiveNumber);
    addJson(explore, line.exploring.wantsJson);
    addReplyPipe(explore, line.replies);

    CLI::App& check =
        add(Command::Check, "check", "Runs a program, or reads a graph, and reports mistakes.");
    addProgramOptions(check, line.program);
    addChoiceOptions(check, line.program);
    addWaitOptions(check, line.program, "30, unless given.");
    addJson(check, line.wantsJson);

    addGradeOptions(add(Command::Window, "grade", "Marks homework by a lesson's challenges."));
    addSiteOptions(add(Command::Window, "site", "Writes lessons as web pages."));

    CLI::App& worker = *add(Command::Worker, "worker", "").group("");
    addRunOptions(worker, line.program);
    worker.add_option("--channel", line.socket)->required();
    worker.add_option("--value-file", line.values.descriptor);
    CLI::App& values = *add(Command::Values, "values", "").group("");
    values.add_option("--value-file", line.values.descriptor)->required();
    values.add_option("--offset", line.values.offset);
}

/// `multiprocessing` spawns a process with the command line of Python: flags, and then `-c CODE`.
/// The variable, which holds the virtualenv, is set by flowstep_host/processes.py.
std::optional<CommandLine> commandOfSpawnedChild(std::span<char*> words) {
    const char* virtualenv = std::getenv("FLOWSTEP_CHILD_VENV");
    const auto flag = std::ranges::find(words, std::string_view("-c"));
    if (virtualenv == nullptr || words.end() - flag < 2 || words[1][0] != '-' || words[1][1] == '-')
        return std::nullopt;
    CommandLine line{.command = Command::Run};
    line.program.program = {.path = "-c",
                            .arguments = {flag + 2, words.end()},
                            .virtualenv = virtualenv,
                            .childCode = flag[1]};
    line.program.seed = getpid(); // Workers must not all draw the same random numbers.
    return line;
}

bool writesText(const CommandLine& line) {
    return line.otherPath.ends_with(".pbtxt") || line.otherPath.ends_with(".py");
}

/// Names an option that the command knows, but cannot follow with these files.
std::optional<std::string> misplacedOption(const CLI::App& command, const CommandLine& line) {
    const auto firstGiven = [&](std::initializer_list<const char*> names) -> const char* {
        const auto* found = std::ranges::find_if(names, [&](const char* name) {
            const CLI::Option* option = command.get_option_no_throw(name);
            return option != nullptr && !option->empty();
        });
        return found != names.end() ? *found : nullptr;
    };
    if (line.command == Command::Run && line.program.recordPath.empty() &&
        firstGiven({"--history-mib"}) != nullptr)
        return "--history-mib is the budget of a recording, and needs --record.";
    if (const char* name = firstGiven(
            {"--step", "--unfold", "--left-to-right", "--colour-by", "--legend", "--schedules"});
        name != nullptr && line.command == Command::Export && writesText(line))
        return fmt::format(
            "{} is for a picture or a web page. A .pbtxt or .py file has the whole graph.", name);
    const std::string& input = line.program.program.path;
    if ((line.command != Command::Check && line.command != Command::Export) ||
        formats::isProgramFile(input))
        return std::nullopt;
    if (const char* name = firstGiven({"--venv", "--python", "--schedule", "--schedule-preset"}))
        return fmt::format("{} is for a program, and '{}' is none.", name, input);
    if (const std::vector<std::string> extras = command.remaining(); !extras.empty())
        return fmt::format("'{}' would be an argument for a program, and '{}' is none.", extras[0],
                           input);
    return std::nullopt;
}

/// A checkpoint goes by the start of its files' names.
bool isMistypedCommand(const std::string& word) {
    return !word.empty() &&
           std::ranges::all_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; }) &&
           access(word.c_str(), F_OK) != 0 && access((word + ".index").c_str(), F_OK) != 0;
}

} // namespace

std::variant<CommandLine, int> parseCommandLine(std::span<char*> words) {
    const std::set<std::string_view> headless{"run",     "info",  "diff",   "trace",  "export",
                                              "explore", "check", "worker", "values", "profile",
                                              "grade",   "site",  "--help", "-h",     "--version"};
    if (std::optional<CommandLine> child = commandOfSpawnedChild(words))
        return *child;
    CommandLine line;
    if (words.size() < 2)
        return line;
    if (!headless.contains(words[1])) {
        if (!isMistypedCommand(words[1]))
            return line;
        return complain(
            fmt::format("'{}' is neither a command nor a file. flowstep --help lists the commands.",
                        words[1]),
            usageStatus);
    }
    const std::span<char*> own(words.begin(), std::ranges::find(words, std::string_view("--")));

    CLI::App app("Flowstep shows a TensorFlow 1 program run, one op at a time.", "flowstep");
    app.set_version_flag("--version", FLOWSTEP_VERSION);
    app.footer("flowstep [FILE] [--seed N] [--venv DIR] [--python PATH] [--skip-waits] [-- ARG...] "
               "opens the window.");
    // A later word such as "check" is then the program's.
    app.require_subcommand(0, 1);
    addCommands(app, line, runsGraph(own));
    try {
        app.parse(static_cast<int>(own.size()), own.data());
    } catch (const CLI::ParseError& error) {
        std::ostringstream help;
        return app.exit(error, help) == 0 ? printOutput(help.str()) : usageStatus;
    }

    if (const RunOptions& run = line.program; !run.program.python.empty()) {
        if (line.command == Command::Explore || run.schedule)
            return complain(
                "Schedules order the lines of Python threads, which only Flowstep's own Python "
                "can do. Leave out --python.",
                usageStatus);
        if (run.skipsWaits)
            return complain(
                "--skip-waits cannot move the clock of another Python. Leave out one of "
                "--skip-waits and --python.",
                usageStatus);
    }
    for (const CLI::App* command : app.get_subcommands())
        if (const std::optional<std::string> complaint = misplacedOption(*command, line))
            return complain(*complaint, usageStatus);
    if (line.command == Command::Export && !writesText(line))
        return CommandLine();
    std::vector<std::string>& arguments = line.program.program.arguments;
    arguments = app.remaining(true);
    const std::span<char*> rest = words.subspan(std::min(own.size() + 1, words.size()));
    arguments.insert(arguments.end(), rest.begin(), rest.end());
    if (line.command != Command::Worker && !line.program.program.path.empty())
        applyPins(*app.get_subcommands().front(), line.program);
    return line;
}

} // namespace flowstep
