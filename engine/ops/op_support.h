#pragma once

// What every file of ops needs.
#include "engine/graph/gradient_context.h"
#include "engine/graph/kernel_context.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/shape_context.h"
