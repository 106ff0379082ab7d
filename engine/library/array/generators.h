#pragma once

#include "engine/ops/compose/generators.h"

namespace flowstep::library {

using compose::ones, compose::onesLike, compose::zeros, compose::zerosLike;
using compose::rankOf, compose::shapeOf, compose::sizeOf;

} // namespace flowstep::library
