#pragma once

#include "engine/runtime/session.h"

// What a program would do to a session before its runs.
namespace flowstep {

class Journal;

/// The storage or handle of each variable.
Nodes variablesOf(const Graph& graph);

/// The ops that initialise those variables, and the variables that their values come from.
Nodes initializersOf(const Nodes& variables);

/// Sets those of the variables that the checkpoint has, and counts them. If one does not fit, it
/// fails and sets none.
int restoreVariables(Session& session, const Nodes& variables, const std::string& checkpoint);

/// Tells what the checkpoint holds for each variable, and sets none. What cannot be read is left
/// out, as restoring will say what is wrong with it.
void reportWeights(const Graph& graph, const std::string& checkpoint, Journal& journal);

/// Starts the graph's runners that are not running, with no coordinator. Counts their threads.
int startRunners(Session& session);

} // namespace flowstep
