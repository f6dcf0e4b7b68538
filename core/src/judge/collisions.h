#pragma once

#include "src/judge/ball.h"

namespace opref::judge {

/// For a scatter that replaces: lets an element on which several updates land be any one of them.
void open_collisions(const Application& scatter, Ball& out);

}  // namespace opref::judge
