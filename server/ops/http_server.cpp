#include "server/ops/http_server.hpp"

#include <fmt/format.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <future>
#include <list>

#include "server/ops/timed_socket.hpp"
#include "shared/platform/signals.hpp"
#include "shared/platform/sockets.hpp"

namespace seeker {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;

constexpr std::size_t maxConnections = 64;
constexpr std::size_t maxHeaderBytes = 8192;
/// For a whole request, and again for its reply.
constexpr Time transferDeadline = 3s;
/// When the system has no socket or thread to spare.
constexpr Time shortagePause = 20ms;

/// One connection, for one request.
class Exchange {
public:
    Exchange(const std::vector<HttpRoute>& routes, const std::atomic<bool>& isStopping)
        : routes_(routes), isStopping_(isStopping), link_(isStopping) {
        request_.header_limit(maxHeaderBytes);
        request_.body_limit(maxHttpBodyBytes);
    }

    [[nodiscard]] asio::ip::tcp::socket& socket() { return link_.socket(); }

    void serve() {
        const TimedSocket::Error error = readRequest();
        if (error == http::error::body_limit) {
            write({413, fmt::format("The body is over {} bytes.\n", maxHttpBodyBytes)});
        } else {
            write(error ? HttpReply{400} : answer());
        }
        // Closing with bytes unread resets the connection, and the client would lose its reply.
        TimedSocket::Error ignored;
        socket().shutdown(asio::socket_base::shutdown_send, ignored);
        std::array<char, maxHttpBodyBytes> unread{};
        const auto readSome = [&](auto done) { socket().async_read_some(asio::buffer(unread), done); };
        while (!isStopping_ && !link_.await(readSome)) {
        }
    }

private:
    TimedSocket::Error readRequest() {
        boost::beast::flat_buffer buffer{maxHeaderBytes};
        link_.allow(transferDeadline);
        if (const auto error =
                link_.await([&](auto done) { http::async_read_header(socket(), buffer, request_, done); }))
            return error;
        if (boost::beast::iequals(request_.get()[http::field::expect], "100-continue")) {
            constexpr std::string_view goOn = "HTTP/1.1 100 Continue\r\n\r\n";
            link_.await([&](auto done) { asio::async_write(socket(), asio::buffer(goOn), done); });
        }
        return link_.await([&](auto done) { http::async_read(socket(), buffer, request_, done); });
    }

    [[nodiscard]] HttpReply answer() const {
        const auto& request = request_.get();
        const std::string path{request.target().substr(0, request.target().find('?'))};
        const bool isGet = request.method() == http::verb::get || request.method() == http::verb::head;
        for (const HttpRoute& route : routes_) {
            const bool hasMethod =
                route.method == HttpRoute::Method::Get ? isGet : request.method() == http::verb::post;
            if (hasMethod && route.path == path)
                return route.handle(
                    {std::string{request[http::field::authorization]}, request.body(), isStopping_});
        }
        return {404};
    }

    void write(const HttpReply& reply) {
        http::response<http::string_body> response;
        response.result(static_cast<unsigned>(reply.status));
        response.keep_alive(false);
        response.set(http::field::content_type, reply.contentType);
        if (reply.status == 401) response.set(http::field::www_authenticate, "Bearer");
        response.content_length(reply.body.size());
        if (request_.get().method() != http::verb::head) response.body() = reply.body;
        link_.allow(transferDeadline);
        link_.await([&](auto done) { http::async_write(socket(), response, done); });
    }

    const std::vector<HttpRoute>& routes_;
    const std::atomic<bool>& isStopping_;
    TimedSocket link_;
    http::request_parser<http::string_body> request_;
};

}  // namespace

/// A thread for each connection costs nothing at rest, and a few slow clients do not keep a health check
/// waiting.
class HttpServer::Listener {
public:
    Listener(const Endpoint& local, std::vector<HttpRoute> routes)
        : routes_(std::move(routes)), endpoint_(local) {
        try {
            acceptor_.open(asio::ip::tcp::v4());
            claimPortAlone(acceptor_.native_handle());
            acceptor_.bind(toAsio(local));
            acceptor_.listen();
            endpoint_.port = acceptor_.local_endpoint().port();
        } catch (const boost::system::system_error& error) {
            throw std::runtime_error(
                fmt::format("cannot serve HTTP on {}: {}", local.text(), error.code().message()));
        }
        thread_ = std::thread{[this] { acceptUntilStopped(); }};
    }

    ~Listener() {
        isStopping_ = true;
        context_.stop();
        thread_.join();
    }

    [[nodiscard]] Endpoint endpoint() const { return endpoint_; }

private:
    void acceptUntilStopped() {
        leaveSignalsToOtherThreads();
        // Without it, the context would stop by itself after each connection.
        const auto work = asio::make_work_guard(context_);
        std::list<std::future<void>> running;
        while (!isStopping_) {
            try {
                const auto exchange = std::make_shared<Exchange>(routes_, isStopping_);
                if (!accept(exchange->socket())) return;
                running.remove_if(
                    [](const auto& each) { return each.wait_for(0s) == std::future_status::ready; });
                // Dropping a future waits for its thread.
                if (running.size() >= maxConnections) running.pop_front();
                // A finished future keeps its function, which must not keep the socket.
                running.push_back(std::async(
                    std::launch::async, [own = exchange]() mutable { std::exchange(own, {})->serve(); }));
            } catch (const std::runtime_error&) {
                std::this_thread::sleep_for(shortagePause);
            }
        }
    }

    /// Returns false if it is time to stop.
    bool accept(asio::ip::tcp::socket& socket) {
        std::optional<TimedSocket::Error> result;
        acceptor_.async_accept(socket, [&result](TimedSocket::Error error) { result = error; });
        while (!result && !context_.stopped()) context_.run_one();
        if (result && result->failed()) throw boost::system::system_error{*result};
        return result.has_value();
    }

    std::vector<HttpRoute> routes_;
    Endpoint endpoint_;
    std::atomic<bool> isStopping_ = false;
    asio::io_context context_;
    asio::ip::tcp::acceptor acceptor_{context_};
    std::thread thread_;
};

HttpServer::HttpServer(const Endpoint& local, const std::vector<HttpRoute>& routes)
    : listener_(std::make_unique<Listener>(local, routes)) {}

HttpServer::~HttpServer() = default;

Endpoint HttpServer::endpoint() const {
    return listener_->endpoint();
}

}  // namespace seeker
