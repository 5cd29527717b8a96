#pragma once

#include <memory>
#include <string>

namespace seeker {

/// Throws std::runtime_error, with advice, unless a window can be opened: SFML would abort instead.
/// Keep the result while the window is open, since an X server may reset when its last client leaves.
[[nodiscard]] std::shared_ptr<void> requireDisplay();

/// Gives this thread's windows the program's icon. On Linux the desktop entry does that.
void showProgramIcon();

/// On Windows, shows the message in a box if standard error leads nowhere, as after a double click.
void showFailureIfUnseen(const std::string& message);

}  // namespace seeker
