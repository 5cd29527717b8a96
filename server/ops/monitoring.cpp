#include "server/ops/monitoring.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>

#include "server/ops/agones.hpp"
#include "server/ops/http_routes.hpp"
#include "server/ops/observer.hpp"
#include "shared/content/input_error.hpp"
#include "shared/content/values.hpp"
#include "shared/platform/clock.hpp"

namespace seeker {
namespace {

std::optional<Endpoint> parseHttpAddress(const std::string& text) {
    if (text.empty()) return std::nullopt;
    return resolveListenAddress(text, 28080);
}

/// Any other could never arrive in a header, and would lock its owner out.
void requireSendableToken(const std::string& token) {
    constexpr std::size_t longest = 512;
    // The HTTP library takes a percent sign in a header for an escape.
    const auto isVisible = [](char letter) { return letter > ' ' && letter <= '~' && letter != '%'; };
    if (token.size() <= longest && std::ranges::all_of(token, isVisible)) return;
    throw InputError(fmt::format(
        "admin-token: expected at most {} visible ASCII characters, with no space and no '%'", longest));
}

std::optional<std::uint16_t> agonesPort() {
    const char* text = std::getenv("AGONES_SDK_HTTP_PORT");
    if (text == nullptr || *text == '\0') return std::nullopt;
    try {
        return static_cast<std::uint16_t>(parseInteger(text, 1, UINT16_MAX));
    } catch (const InputError& error) {
        throw InputError({.key = "AGONES_SDK_HTTP_PORT"}, error.what());
    }
}

}  // namespace

std::vector<Setting> monitoringSettings(MonitoringSettings& settings) {
    const auto setHttp = [&settings](const std::string& text) { settings.http = parseHttpAddress(text); };
    const auto setToken = [&settings](const std::string& text) {
        requireSendableToken(text);
        settings.adminToken = text;
    };
    return {
        {"http",
         {SettingType::Text, "ADDR:PORT", settings.http ? settings.http->text() : "", setHttp},
         "Serve /metrics, /healthz, /status and /command over plain HTTP (default off)",
         OnReload::NeedsRestart},
        {.name = "admin-token",
         .field = {SettingType::Text, "TEXT", settings.adminToken, setToken},
         .help = "The bearer token that turns POST /command on",
         .onReload = OnReload::NeedsRestart,
         .secretVariable = "SEEKER_ADMIN_TOKEN"},
    };
}

struct Monitoring::Parts {
    Observer observer{steadyNow(), unixNow()};
    SnapshotBoard board{observer.snapshot()};
    std::optional<HttpServer> http;
    std::optional<AgonesReporter> agones;
};

Monitoring::Monitoring(const MonitoringSettings& settings, CommandQueue& commands) {
    const std::optional<std::uint16_t> sidecarPort = agonesPort();
    if (!settings.http && !sidecarPort) return;
    parts_ = std::make_unique<Parts>();
    if (settings.http) {
        requireSendableToken(settings.adminToken);
        parts_->http.emplace(*settings.http, httpRoutes(parts_->board, commands, settings.adminToken));
        spdlog::info("http on {}", parts_->http->endpoint().text());
    }
    if (sidecarPort) parts_->agones.emplace(*sidecarPort, parts_->board);
}

Monitoring::~Monitoring() = default;

void Monitoring::onTick(const Host& host, const EnetTransport& transport, Time work, bool overran) {
    if (parts_) parts_->observer.addTick(work, overran);
    onIdle(host, transport);
}

void Monitoring::onIdle(const Host& host, const EnetTransport& transport) {
    if (!parts_) return;
    parts_->observer.look(host, transport, steadyNow());
    parts_->board.publish(parts_->observer.snapshot());
}

std::optional<Endpoint> Monitoring::httpEndpoint() const {
    return parts_ && parts_->http ? std::optional{parts_->http->endpoint()} : std::nullopt;
}

}  // namespace seeker
