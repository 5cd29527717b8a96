#pragma once

#include <optional>

#include "client/settings/preferences.hpp"

namespace seeker {

/// Name, sound, window and controls. Each change is made to the preferences at once.
class SettingsPage {
public:
    /// The preferences must outlive the page.
    explicit SettingsPage(Preferences& preferences) : preferences_(preferences) {}

    /// Call it within a card.
    void show();
    /// Takes the press that a control is waiting for. True if the event was a press.
    [[nodiscard]] bool intercept(const Event& event);
    void stopBinding() {
        awaited_.reset();
        swapNotice_.clear();
    }

private:
    struct Place {
        Action action;
        /// Past the keys' places comes the gamepad's.
        std::size_t index = 0;

        friend bool operator==(Place, Place) = default;
    };

    void bindKey(Place place, const Event& event);
    void bindPad(Action action, PadButton button);
    void tellOfSwap(Action other, const std::string& taken, const std::string& given);
    void showGeneral();
    void showWindow();
    void showControls();
    void showPlace(Place place, const std::string& bound);

    Preferences& preferences_;
    std::optional<Place> awaited_;
    /// What the last binding did to another control.
    std::string swapNotice_;
};

}  // namespace seeker
