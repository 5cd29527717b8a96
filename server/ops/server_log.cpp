#include "server/ops/server_log.hpp"

#include <fmt/chrono.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include <atomic>
#include <iomanip>
#include <mutex>
#include <sstream>

#include "server/ops/line_writer.hpp"
#include "shared/content/player_text.hpp"

namespace seeker {

std::string formatLogLine(LogFormat format, Time unixTime, std::string_view level, std::string_view message) {
    constexpr int maxCharacters = 2000;
    const std::string text = cleanText(message, maxCharacters);
    const auto ms = std::chrono::floor<std::chrono::milliseconds>(unixTime).count();
    const std::string time = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::time_t{ms / 1000}), ms % 1000);
    if (format == LogFormat::Plain) return fmt::format("{} {}: {}", time, level, text);
    // With the control characters gone, only quotes and backslashes are left to escape.
    std::ostringstream quoted;
    quoted << std::quoted(text);
    return fmt::format(R"({{"time":"{}","level":"{}","message":{}}})", time, level, quoted.str());
}

class ServerLog::Sink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    Sink(int descriptor, LogFormat firstFormat) : writer(descriptor), format(firstFormat) {}

    LineWriter writer;
    std::atomic<LogFormat> format;
    std::shared_ptr<spdlog::logger> replacedLogger = spdlog::default_logger();

private:
    void sink_it_(const spdlog::details::log_msg& entry) override {
        const auto time = std::chrono::duration_cast<Time>(entry.time.time_since_epoch());
        const auto level = spdlog::level::to_string_view(entry.level);
        std::string lines = formatLogLine(format, time, {level.data(), level.size()},
                                          {entry.payload.data(), entry.payload.size()});
        if (unreportedDrops_ > 0) {
            const std::string notice = fmt::format("{} log lines were dropped", unreportedDrops_);
            lines.insert(0, formatLogLine(format, time, "warning", notice) + '\n');
        }
        unreportedDrops_ = writer.write(std::move(lines)) ? 0 : unreportedDrops_ + 1;
    }
    void flush_() override {}

    std::uint64_t unreportedDrops_ = 0;
};

ServerLog::ServerLog(int descriptor, LogFormat format) : sink_(std::make_shared<Sink>(descriptor, format)) {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("", sink_));
}

ServerLog::~ServerLog() {
    flush();
    spdlog::set_default_logger(sink_->replacedLogger);
}

void ServerLog::setFormat(LogFormat format) {
    sink_->format = format;
}

void ServerLog::flush() {
    sink_->writer.flush();
}

std::uint64_t ServerLog::droppedCount() const {
    return sink_->writer.droppedCount();
}

}  // namespace seeker
