#include "shared/platform/process.hpp"

namespace seeker {

void prepareProcess() {}

}  // namespace seeker
