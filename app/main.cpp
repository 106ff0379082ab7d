#include "app/commands.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstring>
#include <span>
#include <unistd.h>

using namespace flowstep;

namespace {

int openWindow(char** words) {
    std::string window = ownFolder() / "flowstep-window";
    words[0] = window.data();
    execv(window.c_str(), words);
    fmt::print(stderr, "flowstep: {} could not be started: {}\n", window, std::strerror(errno));
    return failureStatus;
}

CLI::App* addProgramCommand(CLI::App& app, const char* name, const char* help,
                            RunOptions& options) {
    CLI::App* command = app.add_subcommand(name, help)->allow_extras();
    command->add_option("PROGRAM", options.program.path, "A .py or .ipynb file.")->required();
    command->add_option("--seed", options.seed, "Seeds the scheduler and all random numbers.")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()));
    command->add_option("--venv", options.program.virtualenv, "A virtualenv to import from.");
    command->footer("Other words after PROGRAM, and all after --, are the program's.");
    return command;
}

int dispatch(std::span<char*> words) {
    const std::string_view first = words.size() > 1 ? words[1] : "";
    if (first != "run" && first != "worker" && first != "--help" && first != "-h" &&
        first != "--version")
        return openWindow(words.data());

    CLI::App app("Flowstep shows a TensorFlow 1 program run, one op at a time.", "flowstep");
    app.set_version_flag("--version", FLOWSTEP_VERSION);
    app.footer("flowstep [FILE] [--seed N] [--venv DIR] [-- ARG...] opens the window.");
    RunOptions options;
    int socket = -1;
    const CLI::App* run = addProgramCommand(app, "run", "Runs a program with no window.", options);
    CLI::App* worker = addProgramCommand(app, "worker", "", options)->group("");
    worker->add_option("--channel", socket)->required();

    const auto divider = std::ranges::find(words, std::string_view("--"));
    try {
        app.parse(static_cast<int>(divider - words.begin()), words.data());
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageStatus;
    }
    std::vector<std::string>& arguments = options.program.arguments;
    arguments = app.remaining(true);
    if (divider != words.end())
        arguments.insert(arguments.end(), divider + 1, words.end());
    if (run->parsed())
        runCommand(options);
    workerCommand(options, socket);
}

} // namespace

int main(int count, char** words) {
    try {
        return dispatch({words, static_cast<std::size_t>(count)});
    } catch (const std::exception& error) {
        fmt::print(stderr, "flowstep: {}\n", error.what());
        _exit(failureStatus);
    }
}
