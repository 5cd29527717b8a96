#include "client/lab/study/enrolment.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "client/lab/experiment/manifest.hpp"
#include "client/lab/study/trial_order.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/player_text.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

constexpr int enrolmentFormat = 1;
constexpr int maxFaultCharacters = 250;

std::string firstDifference(const Enrolment::Condition& one, const Enrolment::Condition& other) {
    const auto [ours, theirs] = std::ranges::mismatch(one, other);
    if (theirs == other.end()) return ours == one.end() ? "" : ours->first;
    return ours == one.end() ? theirs->first : std::min(ours->first, theirs->first);
}

Enrolment enrolmentIn(const nlohmann::json& json) {
    if (const int format = json.at("format"); format > enrolmentFormat)
        throw InputError(fmt::format("is in format {}, from a newer Seeker; this one reads up to {}", format,
                                     enrolmentFormat));
    Enrolment enrolment{
        .participant = cleanText(json.at("participant").get<std::string>(), maxNameCharacters),
        .isAutopilot = json.at("is_autopilot"),
        .version = json.at("version"),
        .studyName = json.at("study_name"),
        .studyText = json.at("study_text")};
    json.at("terms").get_to(enrolment.terms);
    json.at("conditions").get_to(enrolment.conditions);
    json.at("order").get_to(enrolment.order);
    // The file numbers them from 1, as the `run` column does.
    for (std::size_t& condition : enrolment.order) {
        if (--condition >= enrolment.conditions.size()) throw InputError("its order names no condition");
    }
    if (enrolment.order.size() < std::max<std::size_t>(1, enrolment.conditions.size()) ||
        enrolment.order.size() > maxStudyTrials)
        throw InputError(fmt::format("expected a trial for each condition, and at most {}", maxStudyTrials));
    return enrolment;
}

}  // namespace

std::string Enrolment::differenceFrom(const Enrolment& other) const {
    std::string key = firstDifference(terms, other.terms);
    for (std::size_t index = 0; key.empty() && index < std::min(conditions.size(), other.conditions.size());
         ++index)
        key = firstDifference(conditions[index], other.conditions[index]);
    return key.empty() && conditions.size() != other.conditions.size() ? "the number of conditions" : key;
}

std::string Enrolment::json() const {
    std::vector<std::size_t> numbers = order;
    for (std::size_t& number : numbers) ++number;
    const nlohmann::ordered_json json{{"format", enrolmentFormat},
                                      {"version", version},
                                      {"participant", participant},
                                      {"is_autopilot", isAutopilot},
                                      {"order", numbers},
                                      {"conditions", conditions},
                                      {"terms", terms},
                                      {"study_name", studyName},
                                      {"study_text", studyText}};
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Enrolment enrol(const Study& study, const std::string& participant, bool isAutopilot) {
    const Scenario& scenario = study.scenario;
    Enrolment enrolment{.participant = participant,
                        .isAutopilot = isAutopilot,
                        .version = programVersion(),
                        .studyName = scenario.name,
                        .studyText = scenario.text,
                        .terms = {{"instructions", study.instructions},
                                  {"question", study.question},
                                  {"lowest", study.lowest},
                                  {"highest", study.highest},
                                  {"trial_seconds", fields::textOf(study.trialLength)},
                                  {"practice_seconds", fields::textOf(study.practiceLength)},
                                  {"repeats", fields::textOf(study.repeats)},
                                  {"view", study.view},
                                  {"seed", scenario.valueIn(scenario.runs.front(), "seed")}},
                        .order = trialOrder(participant, scenario.runs.size(), study.repeats)};
    for (const std::filesystem::path& file : scenario.inputFiles)
        enrolment.terms["the file " + file.filename().string()] += sha256Of(file).value_or("");
    for (const RunPlan& plan : scenario.runs) {
        Enrolment::Condition& condition = enrolment.conditions.emplace_back();
        for (const std::string& key : study.conditionKeys()) condition[key] = scenario.valueIn(plan, key);
    }
    return enrolment;
}

Enrolment readEnrolment(const std::filesystem::path& file) {
    const std::string text = readTextFile(file);
    const auto refuseDepth = [](int depth, auto /*event*/, const auto& /*value*/) {
        if (depth > maxNestingDepth) throw InputError(fmt::format("the limit is {} levels", maxNestingDepth));
        return true;
    };
    try {
        return enrolmentIn(nlohmann::json::parse(text, refuseDepth));
    } catch (const nlohmann::json::exception& error) {
        throw InputError({file.string()}, "is damaged: " + cleanText(error.what(), maxFaultCharacters));
    } catch (const InputError& error) {
        throw InputError({file.string()}, error.reason());
    }
}

}  // namespace seeker
