#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace seeker {

/// Where a fault is. What is not known is empty, or 0.
struct InputPlace {
    std::string file;
    int line = 0;
    /// A key of the file, or else a flag.
    std::string key;
};

/// A bad flag or file. The message names it and says what is wrong; programs print it and exit with 2.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& reason) : InputError({}, reason) {}
    /// The message is "FILE:LINE: KEY: REASON", less what is not known.
    InputError(InputPlace place, const std::string& reason)
        : std::runtime_error(prefixFor(place) + reason), place_(std::move(place)), reason_(reason) {}

    [[nodiscard]] const InputPlace& place() const { return place_; }
    /// The message without the place.
    [[nodiscard]] const std::string& reason() const { return reason_; }

private:
    static std::string prefixFor(const InputPlace& place) {
        std::string text = place.file;
        if (place.line > 0) text.append(":").append(std::to_string(place.line));
        if (!text.empty()) text += ": ";
        return place.key.empty() ? text : text + place.key + ": ";
    }

    InputPlace place_;
    std::string reason_;
};

}  // namespace seeker
