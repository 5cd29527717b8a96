#include "client/hud/net_graph.hpp"

#include <fmt/core.h>

#include <functional>

#include "client/ui/gui_style.hpp"

namespace seeker {
namespace {

using Samples = std::deque<NetSample>;

/// Indexed by ByteKind. Neighbours differ in lightness as well as in hue.
constexpr std::array<Colour, byteKindNames.size()> kindColours{rgb(0x6B7C90), palette::own,  palette::fire,
                                                               rgb(0x8F6BFF), palette::lock, palette::white};
/// In lines of text.
constexpr float lowPlot = 1.6F;
constexpr float tallPlot = 5;

struct Series {
    Colour colour;
    std::function<float(const NetSample&)> value;
};

void heading(const char* name, const std::string& figure) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x -
                    ImGui::CalcTextSize(figure.c_str()).x);
    ImGui::TextUnformatted(figure.c_str());
}

float plotWidth() {
    return ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(" 20000").x;
}

/// Stacked bars from 0, the newest at the right, with the top of the axis written beside them.
void plot(const Samples& samples, const std::vector<Series>& stack, float heightLines) {
    float highest = 0;
    for (const NetSample& sample : samples) {
        float total = 0;
        for (const Series& series : stack) total += series.value(sample);
        highest = std::max(highest, total);
    }
    const float top = axisTop(highest);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Box box{corner.x, corner.y, plotWidth(), std::round(heightLines * ImGui::GetFontSize())};
    const auto xOf = [&](Time time) {
        const auto age = static_cast<float>(toMs(samples.back().to - time) / toMs(NetHistory::span));
        return std::round(box.right() - box.width * std::min(age, 1.F));
    };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {box.right(), box.bottom()}, toImGui(palette::groove.faded(0.5F)));
    for (const NetSample& sample : samples) {
        float y = box.bottom();
        for (const Series& series : stack) {
            // The interpolation delay is negative while the picture runs ahead of the data.
            const float height = std::max(series.value(sample), 0.F) / top * box.height;
            list.AddRectFilled({xOf(sample.from), y - height}, {xOf(sample.to), y}, toImGui(series.colour));
            y -= height;
        }
    }
    list.AddText({box.right(), box.top}, toImGui(palette::dimText), fmt::format(" {:.0f}", top).c_str());
    ImGui::Dummy({box.width, box.height});
}

void showBytes(const Samples& samples) {
    const NetSample& newest = samples.back();
    heading("Down, kbit/s", fmt::format("{:.1f}  (up {:.1f})", newest.totalDownKbitS(), newest.upKbitS));
    std::vector<Series> stack;
    for (std::size_t kind = 0; kind < kindColours.size(); ++kind)
        stack.push_back(
            {kindColours[kind], [kind](const NetSample& sample) { return sample.downKbitS[kind]; }});
    plot(samples, stack, tallPlot);
    for (std::size_t kind = 0; kind < kindColours.size(); ++kind) {
        if (kind % 2 == 1) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
        ImGui::TextColored(toImGui(kindColours[kind]), "■");
        ImGui::SameLine();
        ImGui::TextUnformatted(fmt::format("{} {:.1f}", byteKindNames[kind], newest.downKbitS[kind]).c_str());
    }
}

void showLevel(const Samples& samples, const char* name, const Series& series) {
    heading(name, fmt::format("{:.0f}", series.value(samples.back())));
    plot(samples, {series}, lowPlot);
}

void showCount(const Samples& samples, const char* name, const Series& series) {
    float total = 0;
    for (const NetSample& sample : samples) total += series.value(sample);
    heading(name, fmt::format("{:.0f} shown", total));
    plot(samples, {series}, 1);
}

void showTimeAxis() {
    const float nowX = ImGui::GetCursorPosX() + plotWidth() - ImGui::CalcTextSize("now").x;
    ImGui::TextDisabled("%.0f s ago", toMs(NetHistory::span) / 1000);
    ImGui::SameLine(nowX);
    ImGui::TextDisabled("now");
}

}  // namespace

void showNetGraph(const NetHistory& history, Scheme scheme, const Layout& layout) {
    const Samples& samples = history.samples();
    if (samples.empty()) return;
    const Box place = layout.netGraph();
    ImGui::SetNextWindowPos({place.left, place.bottom()}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({place.width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{4 * layout.scale, 3 * layout.scale});
    if (ImGui::Begin("Net graph", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                         ImGuiWindowFlags_NoFocusOnAppearing)) {
        heading("NET GRAPH", fmt::format("scheme: {}", nameOf(scheme)));
        ImGui::Separator();
        showBytes(samples);
        showLevel(samples, "Round trip, ms", {palette::blueTeam, &NetSample::roundTripMs});
        showLevel(samples, "Updates lost, %", {palette::enemy, &NetSample::lossPercent});
        showLevel(samples, "Interpolation delay, ms", {palette::blueTeam, &NetSample::interpolationDelayMs});
        showCount(samples, "Corrections of your ship", {palette::lock, &NetSample::corrections});
        showCount(samples, "Desyncs", {palette::danger, &NetSample::desyncs});
        showTimeAxis();
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace seeker
