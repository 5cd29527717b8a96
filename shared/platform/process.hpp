#pragma once

namespace seeker {

/// Call it first. On Windows it finds the console, if there is one, makes the standard streams carry UTF-8
/// unchanged, and asks for a timer of 1 ms. Other systems need none of that.
void prepareProcess();

}  // namespace seeker
