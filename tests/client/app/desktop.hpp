#pragma once

#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/child_process.hpp"

namespace seeker {

/// Bots may fire it too, but they are slow to kill with it, and the player comes back.
inline constexpr std::string_view sureShot = R"(
[weapon.sure_shot]
muzzle_velocity = 500
is_guided = true
precision = 100
lifetime = 3000
direct_damage = 50
reload_time = 100
)";

/// One player's X server and settings folder, both the test's own.
class Desktop {
public:
    Desktop() {
        const auto number = xServer_.waitForOutput("^[0-9]+");
        if (!number) throw std::runtime_error{"Xvfb did not start: " + xServer_.log()};
        display_ = "DISPLAY=:" + *number;
    }

    /// Asked, not killed, so that it removes its socket.
    ~Desktop() {
        if (xServer_.isRunning()) xServer_.signal(SIGTERM);
        EXPECT_TRUE(xServer_.waitForExit());
    }

    [[nodiscard]] const std::string& display() const { return display_; }
    [[nodiscard]] const TemporaryFolder& folder() const { return folder_; }
    [[nodiscard]] std::vector<std::string> environment() const {
        // Silence, for SFML 2 and for SFML 3.
        return {display_,
                "XDG_CONFIG_HOME=" + folder_.path().string(),
                "XDG_CACHE_HOME=" + folder_.file("cache"),
                "XDG_DATA_HOME=" + folder_.file("data"),
                "ALSOFT_DRIVERS=null",
                "ALSA_CONFIG_PATH=/dev/null",
                "PULSE_SERVER=unix:" + (folder_.path() / "absent").string(),
                "SEEKER_PASSWORD"};
    }

    void xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), "xdotool");
        const Outcome outcome = runToEnd(words, {display_});
        ASSERT_EQ(outcome.exitCode, 0) << outcome.log;
    }

    /// Chooses the last entry of the menu that Esc opens over a match.
    void quitMatch() const {
        xdotool({"key", "Escape", "sleep", "1", "key", "Down", "Down", "Down", "Return"});
    }

private:
    // The window fills this screen, so it lies under the pointer and gets the keys without a window manager.
    ChildProcess xServer_{
        {"Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"}};
    std::string display_;
    TemporaryFolder folder_;
};

}  // namespace seeker
