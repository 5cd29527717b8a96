#include "server/host/interpreter.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <thread>

#include "shared/content/input_error.hpp"
#include "shared/content/names.hpp"
#include "shared/content/player_text.hpp"
#include "shared/content/values.hpp"

namespace seeker {

Interpreter::Interpreter() {
    add({"help", "", "This list", [this](Request /*request*/) { return help(); }, false});
}

const Interpreter::Verb& Interpreter::findVerb(std::string_view word) const {
    std::vector<std::string_view> names;
    for (const Verb& verb : verbs_) {
        if (verb.name == lowerCase(word)) return verb;
        names.push_back(verb.name);
    }
    // The word is not repeated, as it may be a secret that was pasted into the wrong place.
    throw InputError(
        fmt::format("unknown command; the nearest is {}, and help lists all", nearestName(word, names)));
}

std::string Interpreter::readInBackground(std::function<Finish()> read) {
    std::packaged_task task{std::move(read)};
    std::future<Finish> finish = task.get_future();
    // Detached, since a file may never end, and the server must still be able to stop.
    std::thread{std::move(task)}.detach();
    finish_ = std::move(finish);
    return "";
}

std::optional<CommandResult> Interpreter::attempt(const std::string& line, Time now, Time unixTime) {
    if (trimmed(line).find('\n') != std::string_view::npos) return CommandResult{false, "expected one line"};
    std::string spaced = line;
    std::ranges::replace(spaced, '\t', ' ');
    const std::string clean = cleanText(spaced, CommandQueue::maxLineBytes);
    std::string_view words = clean;
    const Verb* verb = nullptr;
    try {
        verb = &findVerb(takeWord(words));
        const bool isOptional = verb->arguments.starts_with('[');
        if (!isOptional && words.empty() != verb->arguments.empty()) {
            return CommandResult{
                false, std::string{trimmed(fmt::format("usage: {} {}", verb->name, verb->arguments))}};
        }
        std::string text = isReading() ? "" : verb->run({words, now, unixTime});
        if (isReading()) {
            if (finish_.wait_for(Time{}) != std::future_status::ready) return std::nullopt;
            text = finish_.get()(now);
        }
        if (verb->isLogged) spdlog::info("operator: {}", text);
        return CommandResult{true, std::move(text)};
    } catch (const std::exception& error) {
        if (verb != nullptr) spdlog::warn("operator: {} failed: {}", verb->name, error.what());
        return CommandResult{false, error.what()};
    }
}

std::string Interpreter::help() const {
    std::vector<std::string> lines;
    for (const Verb& verb : verbs_) {
        lines.push_back(fmt::format("{:<40}{}", fmt::format("{} {}", verb.name, verb.arguments), verb.help));
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string takeWord(std::string_view& words) {
    const std::size_t closing = words.starts_with('"') ? words.find('"', 1) : std::string_view::npos;
    const bool isQuoted = closing != std::string_view::npos;
    std::string word{isQuoted ? words.substr(1, closing - 1) : words.substr(0, words.find(' '))};
    words = trimmed(words.substr(word.size() + (isQuoted ? 2 : 0)));
    return word;
}

const Connection& takePlayer(const Connections& connections, std::string_view& words) {
    const std::string whole = lowerCase(words) + ' ';
    std::string_view rest = words;
    const std::string word = takeWord(rest);
    const std::string id = word.substr(word.starts_with('#') ? 1 : 0);
    const bool isQuoted = words.starts_with('"');
    const bool isId = !isQuoted && id.find_first_not_of("0123456789") == std::string::npos;

    std::vector<PeerId> matches;
    for (const auto& [peer, connection] : connections) {
        const std::string name = lowerCase(connection.name);
        const bool isNamed = isQuoted ? name == lowerCase(word) : whole.starts_with(name + ' ');
        if (connection.isAdmitted() && (isId ? id == std::to_string(peer) : isNamed)) matches.push_back(peer);
    }
    if (matches.empty()) throw InputError(fmt::format("no player is {}; see status", inQuotes(word)));
    if (matches.size() > 1)
        throw InputError(fmt::format("that fits players {}; give an id", fmt::join(matches, ", ")));
    const Connection& player = connections.at(matches[0]);
    words = isId || isQuoted ? rest : trimmed(words.substr(player.name.size()));
    return player;
}

std::string textForPlayers(std::string_view words) {
    if (cleanText(words, maxChatCharacters) != words) {
        throw InputError(fmt::format("the limit is {} characters", maxChatCharacters));
    }
    return std::string{words};
}

}  // namespace seeker
