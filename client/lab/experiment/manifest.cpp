#include "client/lab/experiment/manifest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <fstream>
#include <nlohmann/json.hpp>

namespace seeker {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

Json describeInput(const fs::path& file, const Scenario& scenario) {
    const fs::path folder = absolute(scenario.file).parent_path().lexically_normal();
    const fs::path path = absolute(file).lexically_normal().lexically_proximate(folder);
    const std::optional<std::string> hash = sha256Of(file);
    return {{"path", path.generic_string()}, {"sha256", hash ? Json(*hash) : Json()}};
}

Json describeScenario(const Scenario& scenario) {
    Json settings = Json::object();
    for (const ScenarioSetting& setting : scenario.settings) settings[setting.key] = setting.values;
    Json inputs = Json::array({describeInput(scenario.file, scenario)});
    for (const fs::path& file : scenario.inputFiles) inputs.push_back(describeInput(file, scenario));
    return {{"name", scenario.name},
            {"runs", scenario.runs.size()},
            {"settings", settings},
            {"text", scenario.text},
            {"inputs", inputs}};
}

}  // namespace

std::optional<std::string> sha256Of(const fs::path& file) {
    if (!fs::is_regular_file(file)) return std::nullopt;
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    std::ifstream stream(file, std::ios::binary);
    for (std::string piece(1 << 16, '\0'); stream.read(piece.data(), std::ssize(piece)).gcount() > 0;)
        crypto_hash_sha256_update(&state, reinterpret_cast<const unsigned char*>(piece.data()),
                                  stream.gcount());
    if (!stream.eof()) throw InputError({file.string()}, "cannot be read again");
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256_final(&state, digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string manifestOf(const Experiment& experiment) {
    Json scenarios = Json::array();
    for (const Scenario& scenario : experiment.scenarios) scenarios.push_back(describeScenario(scenario));
    const Json manifest{{"version", programVersion()},
                        {"how_to_repeat",
                         "Save a scenario's text as its first input, with the others at their paths from "
                         "there. Then, with this "
                         "version: seeker-lab run FILE --out DIR"},
                        {"scenarios", scenarios}};
    return manifest.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace seeker
