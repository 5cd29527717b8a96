#pragma once

#include <memory>

namespace seeker {

/// Throws std::runtime_error, with advice, unless a window can be opened: SFML would abort instead.
/// Keep the result while the window is open, since an X server may reset when its last client leaves.
[[nodiscard]] std::shared_ptr<void> requireDisplay();

}  // namespace seeker
