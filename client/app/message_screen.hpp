#pragma once

#include "client/app/screen.hpp"
#include "client/ui/status_page.hpp"

namespace seeker {

/// Tells the player why a match ended. It closes by itself, so that an unattended game does not hang.
class MessageScreen final : public Screen {
public:
    MessageScreen(std::string headline, std::string detail)
        : page_{.headline = std::move(headline), .detail = std::move(detail)} {}

    void handle(const sf::Event& event) override {
        if (isEscape(event)) secondsLeft_ = 0;
    }

    [[nodiscard]] bool update(const FrameInfo& frame) override {
        page_.hint =
            "Closing in " + std::to_string(std::lround(std::ceil(secondsLeft_))) + " s, or press Esc";
        list_.clear();
        drawStatusPage(list_, page_, frame.window);
        secondsLeft_ -= frame.seconds;
        return secondsLeft_ > 0;
    }

    void draw(sf::RenderTarget& target, Painter& painter) override { painter.draw(target, list_); }

private:
    StatusPage page_;
    DrawList list_;
    float secondsLeft_ = 10;
};

}  // namespace seeker
