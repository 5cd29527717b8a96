// HTTP through Boost.Beast, with bounds on what one client can take: bytes, time and threads.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "shared/net/resolve.hpp"

namespace seeker {

inline constexpr std::size_t maxHttpBodyBytes = 4096;

struct HttpRequest {
    std::string authorization;
    std::string body;
    /// A handler that waits must give up once this is set.
    const std::atomic<bool>& isStopping;
};

struct HttpReply {
    int status = 200;
    std::string body;
    std::string contentType = "text/plain; charset=utf-8";
};

struct HttpRoute {
    /// A route for GET serves HEAD too.
    enum class Method : std::uint8_t { Get, Post };

    Method method = Method::Get;
    std::string path;
    /// Called on many threads at once.
    std::function<HttpReply(const HttpRequest&)> handle;
};

/// Serves from threads of its own until it goes, which takes a tenth of a second at most.
class HttpServer {
public:
    /// Port 0 picks a free one. Throws std::runtime_error for a port that cannot be had.
    HttpServer(const Endpoint& local, const std::vector<HttpRoute>& routes);
    ~HttpServer();

    [[nodiscard]] Endpoint endpoint() const;

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace seeker
