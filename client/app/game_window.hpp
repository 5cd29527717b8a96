#pragma once

#include <SFML/Graphics/RenderWindow.hpp>
#include <memory>
#include <optional>

#include "client/app/keyboard.hpp"
#include "client/app/screen.hpp"
#include "client/input/event_filter.hpp"
#include "client/settings/preferences.hpp"
#include "client/ui/gui.hpp"
#include "shared/platform/desktop/display.hpp"

namespace seeker {

/// The window and its frame loop. Throws std::runtime_error without a display.
class GameWindow {
public:
    /// The window follows the preferences as they change, and notes in them the keyboard's layout and a size
    /// that the player drags it to. They must outlive it.
    explicit GameWindow(Preferences& preferences);

    /// Shows the screen until it is over, the window is closed, a signal asks to stop or the deadline comes.
    void run(Screen& screen, std::optional<Time> deadline);
    /// Saves the screen's last frame. Throws std::runtime_error.
    void saveScreenshot(Screen& screen, const std::string& file);

private:
    void open();
    void followChoices(Screen& screen);
    void noteSize();
    /// False once the player has closed the window.
    [[nodiscard]] bool passEvents(Screen& screen);
    [[nodiscard]] bool update(Screen& screen, const FrameInfo& frame);
    void paint(Screen& screen);

    /// First: the members below would abort without it.
    std::shared_ptr<void> display_ = requireDisplay();
    Preferences& preferences_;
    WindowChoices& choices_ = preferences_.window;
    WindowChoices applied_;
    sf::RenderWindow window_;
    unsigned samples_ = 0;
    std::unique_ptr<Keyboard> keyboard_;
    EventFilter filter_;
    Painter painter_;
    Gui gui_;
};

}  // namespace seeker
