#pragma once

#include "engine/sketch/assembly.h"

// What the user can do to a sketch. Each throws a Refusal if it cannot be done, and may then have
// changed the sketch in part.
namespace flowstep::sketch {

inline constexpr int mostBlocks = 10'000;
/// How far apart blocks stand.
inline constexpr int rowDistance = 110;
inline constexpr int columnDistance = 190;

bool hasRole(const Block& block, const Kinds& kinds, OpRole role);

/// A name that is taken gets a number, and a block that would cover another moves aside.
BlockId addBlock(Sketch& sketch, Block block);
void removeBlocks(Sketch& sketch, const BlockIds& ids);
void moveBlocks(Sketch& sketch, const BlockIds& ids, int right, int down);
void renameBlock(Sketch& sketch, BlockId id, const std::string& name);
/// From what the user typed. A new dtype converts the value.
void changeSetting(Sketch& sketch, const Kinds& kinds, BlockId id, const std::string& setting,
                   const std::string& text);

/// Takes the place of the edge that is there. Refuses a cycle, and what leaves the block faulty.
void connect(Sketch& sketch, const Kinds& kinds, const Edge& edge);
/// Connects to the first free input that fits.
void connectAnywhere(Sketch& sketch, const Kinds& kinds, Wire from, BlockId to);
/// A queue runner runs the op instead, and a queue takes the items of an enqueue.
void connectControl(Sketch& sketch, const Kinds& kinds, Wire from, BlockId to);
/// Joins a new block to the one before, if they are the next parts of a producer and a consumer.
void continueQueueChain(Sketch& sketch, const Kinds& kinds, BlockId before, BlockId added);
void disconnect(Sketch& sketch, Socket socket);

/// These add a block beside the one that they are about, and connect the two.
BlockId addConstantAt(Sketch& sketch, const Kinds& kinds, Socket socket);
BlockId addRunner(Sketch& sketch, const Kinds& kinds, BlockId enqueue);
BlockId addMinimize(Sketch& sketch, const Kinds& kinds, BlockId loss);
BlockId shareVariable(Sketch& sketch, const Kinds& kinds, BlockId variable,
                      const std::string& scope);

/// The innermost scope that has them all.
std::string commonScope(const Sketch& sketch, const BlockIds& ids);
BlockIds blocksIn(const Sketch& sketch, const std::string& scope);
/// The scope lies within their common one, and may be there already.
void putInScope(Sketch& sketch, const BlockIds& ids, const std::string& scope);
/// With the path of its parent, that dissolves the scope.
void renameScope(Sketch& sketch, const std::string& scope, const std::string& path);

/// Those blocks, with the edges between them.
Sketch excerpt(const Sketch& sketch, const BlockIds& ids);
BlockIds paste(Sketch& sketch, const Sketch& blocks);

} // namespace flowstep::sketch
