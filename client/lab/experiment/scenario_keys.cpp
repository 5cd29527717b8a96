#include "client/lab/experiment/scenario_keys.hpp"

#include "shared/content/names.hpp"
#include "shared/link/link_parser.hpp"
#include "shared/program/common_settings.hpp"

namespace seeker {
namespace {

constexpr double maxWarmupS = 3600;

SettingField interpolationField(std::optional<int>& delayMs) {
    const auto set = [&delayMs](const std::string& text) {
        if (lowerCase(trimmed(text)) == "auto") return delayMs.reset();
        try {
            delayMs = static_cast<int>(parseInteger(text, 0, Techniques::longestMs));
        } catch (const InputError& error) {
            throw InputError(std::string{error.what()} + "; or \"auto\"");
        }
    };
    return {SettingType::Text, "auto|MS", "auto", set};
}

/// The first two have other names at the top level.
std::vector<Setting> clientSettings(ClientGroup& group, const LinkReader& readLink, bool isTopLevel) {
    Techniques& techniques = group.techniques;
    const auto setLink = [&group, readLink](const std::string& text) { group.link = readLink(text); };
    return {
        {isTopLevel ? "clients" : "count", integerField(group.count, isTopLevel ? 1 : 0, maxShips),
         "Clients on autopilot"},
        {isTopLevel ? "client-skill" : "skill", choiceField(group.skill, botSkillNames),
         "How well they fight"},
        {"link", {SettingType::Text, "SPEC", "delay 50ms", setLink}, "Each one's link"},
        {"prediction", onOffField(techniques.hasPrediction), "Whether its own ship is drawn ahead"},
        {"forecast", onOffField(techniques.hasForecast), "Whether missiles that chase it are drawn ahead"},
        {"interpolation-ms", interpolationField(techniques.interpolationMs),
         "How long after its usual arrival a tick is shown"},
        {"extrapolation-ms", integerField(techniques.extrapolationMs, 0, Techniques::longestMs),
         "How long things fly on when ticks are late"},
    };
}

std::vector<Setting> runSettings(RunPlan& plan, const LinkReader& readLink) {
    const auto setBottleneck = [&plan, readLink](const std::string& text) {
        const LinkSpec link = readLink(text);
        if (link.down == PathSpec{} && link.up != PathSpec{})
            throw InputError("only its way down is used, which is the server's uplink; leave out \"up\"");
        plan.bottleneck = link.down;
    };
    const auto setCrossTraffic = [&plan](const std::string& text) {
        plan.crossBitsPerSecond = parseCrossTraffic(text);
    };
    return {
        {"bottleneck",
         {SettingType::Text, "SPEC", "", setBottleneck},
         "One queue that all clients' downstream shares"},
        {"cross-traffic", {SettingType::Text, "RATE", "", setCrossTraffic}, "Others' packets in that queue"},
        {.name = "warmup",
         .field = secondsField(plan.warmup, 0, maxWarmupS),
         .help = "Seconds before measuring",
         .defaultNote = "until the load is steady"},
        durationSetting(plan.duration, "Seconds measured"),
    };
}

}  // namespace

TopLevel::TopLevel() {
    server.seed = 1;
    plan.duration = std::chrono::seconds{10};
    clients.name = "all";
}

std::vector<Setting> groupSettings(ClientGroup& group, const LinkReader& readLink) {
    return clientSettings(group, readLink, false);
}

std::vector<Setting> topLevelSettings(TopLevel& top, const LinkReader& readLink) {
    std::vector<Setting> table = matchSettings(top.server);
    appendRows(table, clientSettings(top.clients, readLink, true));
    appendRows(table, runSettings(top.plan, readLink));
    table.push_back(
        {"recording", pathField(top.recordingFile), "A recorded match to send, in place of a new one"});
    return table;
}

}  // namespace seeker
