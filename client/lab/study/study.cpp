#include "client/lab/study/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/lab/experiment/scenario_file.hpp"
#include "client/lab/experiment/scenario_keys.hpp"
#include "shared/content/input_file.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/program/setting_fields.hpp"

namespace seeker {
namespace {

constexpr double longestTrialS = 3600;
constexpr Time usualPractice = std::chrono::seconds{30};
/// What fits on a card.
constexpr int maxInstructionCharacters = 900;
constexpr int maxQuestionCharacters = 200;
constexpr int maxLabelCharacters = 30;
constexpr std::array<std::string_view, 2> studyViews{"chase", "top"};

/// A trial is one person's unbroken fight, so these keys of a scenario have no place.
constexpr auto scenarioOnlyKeys =
    std::to_array<std::string_view>({"clients", "client_skill", "seconds", "warmup", "recording", "lobby",
                                     "score_limit", "time_limit", "rotation", "intermission"});

/// Lines are joined, and a blank one begins a paragraph, so that a file may be wrapped at any width.
std::string paragraphsOf(std::string_view text) {
    std::string joined;
    std::string_view gap;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string words = cleanText(line, static_cast<int>(line.size()));
        if (!words.empty()) joined.append(joined.empty() ? "" : gap).append(words);
        gap = words.empty() ? "\n\n" : " ";
    }
    return joined;
}

SettingField proseField(std::string& variable, int maxCharacters, bool mayBeEmpty = true) {
    const auto set = [&variable, maxCharacters, mayBeEmpty](const std::string& text) {
        std::string prose = paragraphsOf(text);
        const auto beginsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
        if (std::ranges::count_if(prose, beginsCharacter) > maxCharacters)
            throw InputError(fmt::format("the limit is {} characters", maxCharacters));
        if (prose.empty() && !mayBeEmpty) throw InputError("is empty");
        variable = std::move(prose);
    };
    return {SettingType::Text, "TEXT", variable, set};
}

class StudyReader {
public:
    explicit StudyReader(std::filesystem::path file) : file_(std::move(file)) {}

    Study read() {
        std::string text = readTextFile(file_);
        const TomlTable toml = parseToml(text, file_);
        if (!toml.tables.empty())
            throw errorAt(file_, toml.tables.front().line, toml.tables.front().key, "a study has no tables");
        for (const TomlEntry& entry : toml.entries) take(entry);
        if (conditionCount_ * static_cast<std::size_t>(study_.repeats) > maxStudyTrials)
            throw tooMany(repeatsLine_, "repeats");
        // A scenario's would be 50 ms.
        if (!seenKeys_.contains("link"))
            conditions_.entries.push_back({.key = "link", .values = {{.text = "none", .isQuoted = true}}});
        study_.scenario = scenarioOf(file_, std::move(text), conditions_);
        study_.practiceLength = practice_.value_or(std::min(study_.trialLength, usualPractice));
        study_.view = fields::nameAmong(studyViews, view_);
        return std::move(study_);
    }

private:
    [[nodiscard]] InputError tooMany(int line, std::string_view key) const {
        return errorAt(file_, line, key,
                       fmt::format("makes more than the limit of {} trials", maxStudyTrials));
    }

    void take(const TomlEntry& entry) {
        const std::string key = withUnderscores(lowerCase(entry.key));
        const auto fault = [&](std::string_view reason) {
            return errorAt(file_, entry.line, entry.key, reason);
        };
        if (!seenKeys_.insert(key).second) throw fault("is given twice");
        if (key == "repeats") repeatsLine_ = entry.line;
        if (const Setting* row = findSetting(ownRows_, key)) {
            try {
                return row->field.set(entry.single().text);
            } catch (const InputError& error) {
                throw fault(error.reason());
            }
        }
        if (findSetting(conditionRows_, key) == nullptr)
            throw fault(fmt::format("a study has no such key; the keys are {}", fmt::join(allKeys(), ", ")));
        if (key == "seed" && entry.values.size() > 1) throw fault("give one; each trial takes the next");
        conditionCount_ *= entry.values.size();
        if (conditionCount_ > maxStudyTrials) throw tooMany(entry.line, entry.key);
        conditions_.entries.push_back(entry);
    }

    [[nodiscard]] std::vector<std::string> allKeys() const {
        std::vector<std::string> keys;
        for (const std::vector<Setting>* rows : {&ownRows_, &conditionRows_})
            std::ranges::transform(*rows, std::back_inserter(keys), &Setting::key);
        return keys;
    }

    [[nodiscard]] std::vector<Setting> conditionSettings() {
        std::vector<Setting> rows = topLevelSettings(unused_, {});
        std::erase_if(rows,
                      [](const Setting& row) { return std::ranges::count(scenarioOnlyKeys, row.key()) > 0; });
        return rows;
    }

    std::filesystem::path file_;
    Study study_;
    std::optional<Time> practice_;
    std::optional<std::size_t> view_;
    std::vector<Setting> ownRows_{{"trial-seconds", secondsField(study_.trialLength, 1, longestTrialS)},
                                  {"practice-seconds", secondsField(practice_, 0, longestTrialS)},
                                  {"repeats", integerField(study_.repeats, 1, maxStudyTrials)},
                                  {"instructions", proseField(study_.instructions, maxInstructionCharacters)},
                                  {"question", proseField(study_.question, maxQuestionCharacters, false)},
                                  {"lowest", proseField(study_.lowest, maxLabelCharacters)},
                                  {"highest", proseField(study_.highest, maxLabelCharacters)},
                                  {"view", choiceField(view_, studyViews)}};
    /// Only the keys of its rows are used.
    TopLevel unused_;
    std::vector<Setting> conditionRows_ = conditionSettings();
    TomlTable conditions_;
    std::set<std::string> seenKeys_;
    std::size_t conditionCount_ = 1;
    int repeatsLine_ = 0;
};

}  // namespace

std::vector<std::string> Study::conditionKeys() const {
    std::vector<std::string> keys;
    for (const ScenarioSetting& setting : scenario.settings) {
        if (setting.key != "seed" && std::ranges::count(scenarioOnlyKeys, setting.key) == 0)
            keys.push_back(setting.key);
    }
    return keys;
}

Study readStudy(const std::filesystem::path& file) {
    return StudyReader{file}.read();
}

}  // namespace seeker
