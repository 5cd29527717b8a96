#include "server/ops/http_server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <future>
#include <list>
#include <utility>

#include "shared/platform/clock.hpp"
#include "shared/platform/signals.hpp"
#include "shared/platform/tcp.hpp"

namespace seeker {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t maxConnections = 64;
/// The library limits neither headers nor chunked bodies.
constexpr std::size_t maxRequestBytes = 2 * maxHttpBodyBytes;
/// For a whole request, and again for its reply, however steadily the bytes trickle.
constexpr Time transferDeadline = 3s;
constexpr auto stopCheckInterval = 50ms;

/// One connection, for one request.
class BoundedStream final : public httplib::Stream {
public:
    BoundedStream(socket_t socket, const std::atomic<bool>& isStopping)
        : socket_(socket), isStopping_(isStopping) {}

    /// Closing with bytes unread resets the connection, and the client would lose its reply.
    ~BoundedStream() override {
        tcp::finishSending(socket_);
        std::array<char, maxHttpBodyBytes> unread{};
        while (!isStopping_ && is_readable() && tcp::receive(socket_, unread) > 0) {
        }
        tcp::close(socket_);
    }

    bool is_readable() const override { return waitFor(tcp::Direction::In); }
    bool is_writable() const override { return !isReplying_ || waitFor(tcp::Direction::Out); }

    ssize_t read(char* bytes, size_t size) override {
        if (bytesLeft_ == 0 || !is_readable()) return -1;
        const ssize_t count = tcp::receive(socket_, {bytes, std::min(size, bytesLeft_)});
        if (count > 0) bytesLeft_ -= count;
        return count;
    }

    ssize_t write(const char* bytes, size_t size) override {
        if (!std::exchange(isReplying_, true)) deadline_ = steadyNow() + transferDeadline;
        return is_writable() ? tcp::send(socket_, {bytes, size}) : -1;
    }

    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    socket_t socket() const override { return socket_; }

private:
    /// What needs no wait goes on while the server stops, so that `shutdown` gets its reply.
    [[nodiscard]] bool waitFor(tcp::Direction direction) const {
        while (steadyNow() < deadline_) {
            if (tcp::waitFor(socket_, direction, isStopping_ ? 0ms : stopCheckInterval)) return true;
            if (isStopping_) break;
        }
        return false;
    }

    socket_t socket_;
    const std::atomic<bool>& isStopping_;
    Time deadline_ = steadyNow() + transferDeadline;
    std::size_t bytesLeft_ = maxRequestBytes;
    bool isReplying_ = false;
};

/// Unlike a fixed pool it costs nothing at rest, and a few slow clients do not keep a health check waiting.
class ThreadPerConnection final : public httplib::TaskQueue {
public:
    void enqueue(std::function<void()> serve) override {
        running_.remove_if([](const auto& each) { return each.wait_for(0s) == std::future_status::ready; });
        // Dropping a future waits for its thread.
        if (running_.size() >= maxConnections) running_.pop_front();
        try {
            running_.push_back(std::async(std::launch::async, serve));
        } catch (const std::system_error&) {
            // The system has no thread to spare.
            serve();
        }
    }

    void shutdown() override { running_.clear(); }

private:
    std::list<std::future<void>> running_;
};

/// Ranges, compression and forms would let a small request cost much, and no route needs them.
void simplify(httplib::Request& request) {
    request.ranges.clear();
    for (const char* name : {"Accept-Encoding", "Content-Encoding", "Content-Type"})
        request.headers.erase(name);
    // Or the library would read a body until the client closes.
    if (!request.has_header("Content-Length")) request.set_header("Content-Length", "0");
}

void explainError(const httplib::Request& /*request*/, httplib::Response& response) {
    if (response.status == 401) response.set_header("WWW-Authenticate", "Bearer");
    if (response.status == 413) {
        response.set_content(fmt::format("The body is over {} bytes.\n", maxHttpBodyBytes), "text/plain");
    }
}

}  // namespace

class HttpServer::Listener final : public httplib::Server {
public:
    Listener(const Endpoint& local, const std::vector<HttpRoute>& routes) : endpoint_(local) {
        new_task_queue = [] { return new ThreadPerConnection; };
        set_payload_max_length(maxHttpBodyBytes);
        set_error_handler(Handler{explainError});
        for (const HttpRoute& route : routes) add(route);
        bind();
        thread_ = std::thread{[this] {
            leaveSignalsToOtherThreads();
            listen_after_bind();
        }};
    }

    /// The library's stop() does nothing if the thread has not yet begun to listen.
    ~Listener() override {
        isStopping_ = true;
        const socket_t socket = svr_sock_.exchange(INVALID_SOCKET);
        tcp::stopListening(socket);
        thread_.join();
        tcp::close(socket);
    }

    [[nodiscard]] Endpoint endpoint() const { return endpoint_; }

private:
    void add(const HttpRoute& route) {
        const Handler handler = [this, route](const httplib::Request& request, httplib::Response& response) {
            const HttpReply reply =
                request.body.size() > maxHttpBodyBytes
                    ? HttpReply{.status = 413}
                    : route.handle({request.get_header_value("Authorization"), request.body, isStopping_});
            response.status = reply.status;
            response.set_content(reply.body, reply.contentType);
        };
        if (route.method == HttpRoute::Method::Get) {
            Get(route.path, handler);
        } else {
            Post(route.path, handler);
        }
    }

    void bind() {
        // In place of the library's SO_REUSEPORT, with which two servers share a port unawares.
        set_socket_options(tcp::claimPortAlone);
        const std::string address = endpoint_.addressText();
        int port = endpoint_.port;
        if (port == 0) {
            port = bind_to_any_port(address);
        } else if (!bind_to_port(address, port)) {
            port = -1;
        }
        if (port < 0) {
            const std::string reason = lastSocketError().message();
            throw std::runtime_error(fmt::format("cannot serve HTTP on {}: {}", endpoint_.text(), reason));
        }
        endpoint_.port = static_cast<std::uint16_t>(port);
        // The library lets only five connections wait.
        tcp::lengthenQueue(svr_sock_);
    }

    bool process_and_close_socket(socket_t socket) override {
        BoundedStream stream{socket, isStopping_};
        bool isClosed = false;
        return process_request(stream, true, isClosed, simplify);
    }

    Endpoint endpoint_;
    std::atomic<bool> isStopping_ = false;
    std::thread thread_;
};

HttpServer::HttpServer(const Endpoint& local, const std::vector<HttpRoute>& routes)
    : listener_(std::make_unique<Listener>(local, routes)) {}

HttpServer::~HttpServer() = default;

Endpoint HttpServer::endpoint() const {
    return listener_->endpoint();
}

}  // namespace seeker
