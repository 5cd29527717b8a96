#include "client/menu/recordings_page.hpp"

#include <fmt/chrono.h>
#include <imgui.h>
#include <spdlog/spdlog.h>

#include "client/menu/menu_widgets.hpp"
#include "client/ui/clock_text.hpp"
#include "client/ui/imgui_versions.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/player_text.hpp"
#include "shared/platform/calendar.hpp"
#include "shared/platform/chores.hpp"

namespace seeker {
namespace {

namespace fs = std::filesystem;

constexpr float recordingListHeight = 322;
constexpr std::array recordingColumnWidths{220.F, 150.F, 200.F, 250.F, 170.F};

std::vector<std::string> cellsOf(const RecordingsPage::Entry& entry) {
    if (!entry.glance)
        return {"Cannot be read", "", "", cleanText(entry.file.filename().string(), maxChatCharacters)};
    const RecordingHeader& header = entry.glance->header;
    return {fmt::format("{:%Y-%m-%d %H:%M}", localTimeOf(header.startedAt)), header.mapName,
            std::string{header.facts.isSwarm ? "Swarm" : factsOf(header.facts.mode).label},
            header.facts.serverName,
            clockText(toMs(entry.glance->length) / 1000) + (entry.glance->hasEnd ? "" : ", cut off")};
}

}  // namespace

std::vector<RecordingsPage::Entry> listRecordings(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code unreadable;
    for (fs::directory_iterator each{folder, unreadable}; each != fs::directory_iterator{};
         each.increment(unreadable)) {
        if (lowerCaseExtension(each->path()) == recordingExtension)
            files.emplace_back(each->last_write_time(unreadable), each->path());
    }
    std::ranges::sort(files, std::greater{});
    files.resize(std::min(files.size(), RecordingsPage::maxListed));

    std::vector<RecordingsPage::Entry> entries;
    for (const auto& [writtenAt, file] : files) {
        try {
            entries.push_back({file, glanceAt(file)});
        } catch (const InputError&) {
            // Picking it gives the reason.
            entries.push_back({file});
        }
    }
    return entries;
}

void RecordingsPage::list(const fs::path& folder) {
    if (!listing_.valid()) listing_ = std::async(std::launch::async, listRecordings, folder);
    entries_.clear();
}

std::optional<fs::path> RecordingsPage::show() {
    if (listing_.valid() && isDone(listing_)) {
        entries_ = listing_.get();
        hasOfferedOne_ = false;
        spdlog::info("recordings found: {}", entries_.size());
    }
    if (ImGui::IsWindowAppearing()) hasOfferedOne_ = false;
    std::optional<fs::path> picked;
    ImGui::Dummy({menu::shareOfRow(1), ImGui::GetFontSize()});
    menu::overlayCells({"When", "Map", "Mode", "Game", "Length"}, recordingColumnWidths, palette::dimText);
    gui::beginFlatChild("Recordings", {0, menu::toPixels(recordingListHeight)});
    if (entries_.empty()) {
        menu::gap();
        menu::text(listing_.valid() ? "Looking…" : "None yet. Switch recording on below, and play a match.",
                   palette::text);
    }
    for (const Entry& entry : entries_) {
        if (!std::exchange(hasOfferedOne_, true)) gui::focusNextButton();
        if (menu::button(entry.file.string(), {""})) picked = entry.file;
        if (ImGui::IsItemVisible())
            menu::overlayCells(cellsOf(entry), recordingColumnWidths,
                               entry.glance ? palette::text : palette::dimText);
    }
    if (entries_.size() == maxListed)
        menu::text(fmt::format("These are the newest {}; --watch opens any.", maxListed));
    ImGui::EndChild();
    return picked;
}

}  // namespace seeker
