#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <optional>

#include "shared/platform/clock.hpp"
#include "shared/platform/endpoint.hpp"

namespace seeker {

[[nodiscard]] inline boost::asio::ip::tcp::endpoint toAsio(const Endpoint& endpoint) {
    return {boost::asio::ip::make_address_v4(endpoint.addressText()), endpoint.port};
}

/// A TCP socket for one thread, whose waits end at a deadline however steadily the bytes trickle.
class TimedSocket {
public:
    using Error = boost::system::error_code;

    /// Once `isStopping` is set, only what needs no wait goes on.
    explicit TimedSocket(const std::atomic<bool>& isStopping) : isStopping_(isStopping) {}

    [[nodiscard]] boost::asio::ip::tcp::socket& socket() { return socket_; }
    void allow(Time span) { deadline_ = steadyNow() + span; }

    /// `start` begins one of Asio's operations with the handler that it is given. If that is not over in
    /// time, the socket is closed.
    Error await(const auto& start) {
        constexpr std::chrono::milliseconds stopCheckInterval{50};
        std::optional<Error> result;
        start([&result](Error error, auto... /*byteCount*/) { result = error; });
        context_.restart();
        while (!result && !isStopping_ && steadyNow() < deadline_) context_.run_for(stopCheckInterval);
        if (!result && steadyNow() < deadline_) context_.poll();
        if (result) return *result;
        Error ignored;
        socket_.close(ignored);
        context_.run();
        return boost::asio::error::timed_out;
    }

private:
    const std::atomic<bool>& isStopping_;
    boost::asio::io_context context_;
    boost::asio::ip::tcp::socket socket_{context_};
    Time deadline_{};
};

}  // namespace seeker
