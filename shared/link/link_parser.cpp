#include "shared/link/link_parser.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/values.hpp"
#include "shared/link/capacity_trace.hpp"
#include "shared/link/link_words.hpp"

namespace seeker {
namespace {

/// Indexed by JitterShape.
constexpr std::array<std::string_view, 4> shapeNames{"uniform", "normal", "pareto", "paretonormal"};
constexpr std::array<std::string_view, 4> unsupportedWords{"corrupt", "ecn", "slot", "seed"};

void readDelay(LinkWords& words, PathSpec& path) {
    path.delay = words.takeTime();
    path.jitter = words.isAtNumber() ? words.takeTime() : Time{0};
    path.jitterCorrelation = words.takeChanceOr(0);
    path.jitterShape = JitterShape::Uniform;
}

void readDistribution(LinkWords& words, PathSpec& path) {
    path.jitterShape = static_cast<JitterShape>(parseChoice(words.take("a name such as normal"), shapeNames));
    if (path.jitter == Time{0})
        throw InputError("needs a delay with jitter before it, such as delay 50ms 10ms");
}

void readLoss(LinkWords& words, PathSpec& path) {
    if (words.skip("state")) throw InputError("netem's \"state\" is not supported; gemodel gives bursts too");
    if (words.skip("gemodel")) {
        BurstLoss& model = path.burstLoss.emplace();
        model.turnsBad = words.takeChance();
        model.turnsGood = words.takeChanceOr(1 - model.turnsBad);
        model.lossWhenBad = words.takeChanceOr(1);
        model.lossWhenGood = words.takeChanceOr(0);
        path.loss = 0;
        return;
    }
    std::ignore = words.skip("random");
    path.burstLoss.reset();
    path.loss = words.takeChance();
    path.lossCorrelation = words.takeChanceOr(0);
}

void readDuplicate(LinkWords& words, PathSpec& path) {
    path.duplicate = words.takeChance();
    path.duplicateCorrelation = words.takeChanceOr(0);
}

void readReorder(LinkWords& words, PathSpec& path) {
    path.reorder = words.takeChance();
    path.reorderCorrelation = words.takeChanceOr(0);
}

void readGap(LinkWords& words, PathSpec& path) {
    path.reorderGap = static_cast<int>(words.takeCount(maxHeldPackets));
}

void readRate(LinkWords& words, PathSpec& path) {
    path.bitsPerSecond = words.takeBitsPerSecond();
    path.trace.reset();
    if (words.isAtNumber()) throw InputError("netem's packet overhead and cell size are not supported");
}

void readLimit(LinkWords& words, PathSpec& path) {
    path.limit = words.takeCount(maxHeldPackets);
}

void readOutage(LinkWords& words, PathSpec& path) {
    path.outages.push_back({.start = words.takeTime(), .length = words.takeTime()});
}

void readNone(LinkWords& /*words*/, PathSpec& path) {
    path = {};
}

struct Keyword {
    std::string_view name;
    void (*read)(LinkWords&, PathSpec&);
};

constexpr Keyword keywords[] = {
    {"delay", readDelay},     {"latency", readDelay}, {"distribution", readDistribution},
    {"loss", readLoss},       {"drop", readLoss},     {"duplicate", readDuplicate},
    {"reorder", readReorder}, {"gap", readGap},       {"rate", readRate},
    {"limit", readLimit},     {"outage", readOutage}, {"none", readNone}};

/// Reads the text once for each direction, passing over the words that are for the other.
class LinkParser {
public:
    explicit LinkParser(std::filesystem::path folder) : folder_(std::move(folder)) {}

    PathSpec parse(std::string_view text, std::string_view direction) {
        PathSpec path;
        readAll(text, direction, path);
        if (path.reorder > 0 && path.delay == Time{0})
            throw InputError("\"reorder\": needs a delay for packets to overtake, such as delay 10ms");
        if (path.reorderGap > 1 && path.reorder == 0) throw InputError("\"gap\": needs reorder");
        return path;
    }

private:
    void readAll(std::string_view text, std::string_view direction, PathSpec& path) {
        LinkWords words{text};
        PathSpec passedOver = path;
        PathSpec* current = &path;
        bool hasSplit = false;
        while (!words.isAtEnd()) {
            const std::string word = lowerCase(words.take("a word"));
            try {
                if (word != "down" && word != "up") {
                    readOne(word, words, direction, *current);
                    continue;
                }
                if (words.isAtEnd()) throw InputError("expected a link after it");
                if (!std::exchange(hasSplit, true)) passedOver = path;
                current = word == direction ? &path : &passedOver;
            } catch (const InputError& error) {
                throw InputError(inQuotes(word) + ": " + error.what());
            }
        }
    }

    void readOne(std::string_view word, LinkWords& words, std::string_view direction, PathSpec& path) {
        const auto* const keyword = std::ranges::find(keywords, word, &Keyword::name);
        const auto* const preset = std::ranges::find(linkPresets, word, &LinkPreset::name);
        if (keyword != std::end(keywords)) {
            keyword->read(words, path);
        } else if (preset != linkPresets.end()) {
            readAll(preset->words, direction, path);
        } else if (word == "trace") {
            path.trace = traceAt(folder_ / words.take("a file"));
            path.bitsPerSecond = 0;
        } else if (std::ranges::count(unsupportedWords, word) != 0) {
            throw InputError("this word of netem's is not supported");
        } else {
            throw InputError(
                "expected delay, distribution, loss, duplicate, reorder, gap, rate, limit, trace, outage, "
                "down, "
                "up, none, lan, wifi, dsl or mobile");
        }
    }

    std::shared_ptr<const CapacityTrace> traceAt(const std::filesystem::path& file) {
        std::shared_ptr<const CapacityTrace>& trace = traces_[file];
        if (!trace) trace = std::make_shared<const CapacityTrace>(file);
        return trace;
    }

    std::filesystem::path folder_;
    std::map<std::filesystem::path, std::shared_ptr<const CapacityTrace>> traces_;
};

}  // namespace

LinkSpec parseLink(std::string_view text, const std::filesystem::path& folder) {
    LinkParser parser{folder};
    return {.down = parser.parse(text, "down"), .up = parser.parse(text, "up")};
}

}  // namespace seeker
