#include "client/hud/kill_feed.hpp"

#include "client/view/text.hpp"

namespace seeker {
namespace {

constexpr std::size_t maxEntries = 5;
constexpr float entryShownS = 6;
constexpr float entryHeight = 21;

}  // namespace

void KillFeed::add(const Kill& kill, const HudState& state) {
    const char* const gun = state.props->wave ? "launcher" : "turret";
    const auto wordFor = [&](Slot slot) {
        const PlayerRecord* player = state.playerIn(slot);
        if (player == nullptr) return Word{slot == noSlot ? "stray shot" : gun, palette::dimText};
        return Word{player->name, palette::ofName(player->team, slot == state.scene.ownSlot)};
    };
    const Weapon& weapon = state.weaponOf(kill.weapon);
    entries_.push_back({wordFor(kill.killer),
                        {weapon.name, rgb(weapon.colour)},
                        wordFor(kill.victim),
                        spriteOf(weapon),
                        entryShownS});
    if (entries_.size() > maxEntries) entries_.pop_front();
}

void KillFeed::advance(float seconds) {
    for (Entry& entry : entries_) entry.secondsLeft -= seconds;
    std::erase_if(entries_, [](const Entry& entry) { return entry.secondsLeft <= 0; });
}

void KillFeed::draw(DrawList& list, const Layout& layout) const {
    const Panel panel{list, layout.killFeed(), layout.scale};
    float y = entryHeight / 2;
    for (const Entry& entry : entries_) {
        const float opacity = std::min(entry.secondsLeft, 1.F);
        float x = panel.width() - 8;
        const auto prepend = [&](const Word& word, float size, float maxWidth) {
            panel.label({word.text, {x, y}, size, word.colour.faded(opacity), Align::Right, maxWidth});
            x -= std::min(widthPx(fromUtf8(word.text), size * layout.scale) / layout.scale, maxWidth) + 8;
        };
        prepend(entry.victim, 12, 96);
        const Point icon{x - 7, y};
        x -= 18;
        prepend(entry.weapon, 10, 74);
        prepend(entry.killer, 12, 96);
        panel.box({x, y - 9.5F, panel.width() - x, 19}, palette::panel.faded(opacity));
        list.sprite(entry.shape, panel.toPixels(icon), Point{9, 9} * layout.scale, {1, 0},
                    entry.weapon.colour.faded(opacity));
        y += entryHeight;
    }
}

}  // namespace seeker
