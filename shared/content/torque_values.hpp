// TorqueScript's values, and the variables that hold them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

namespace seeker {

/// A number, a short text, or something that only running the script would tell.
class ScriptValue {
public:
    /// `culprit` is the part of the script that could not be worked out, and must outlive the value.
    [[nodiscard]] static ScriptValue unknown(std::string_view culprit) {
        return ScriptValue{Unknown{culprit}};
    }
    /// Unknown if it is not finite.
    [[nodiscard]] static ScriptValue ofNumber(double number);
    /// Unknown if it is too long to be a number or a name, so that joining texts cannot fill the memory.
    [[nodiscard]] static ScriptValue ofText(std::string_view text);

    [[nodiscard]] bool isKnown() const { return !std::holds_alternative<Unknown>(content_); }
    /// Also reads text such as "0.3", "0x10" and "true".
    [[nodiscard]] std::optional<double> number() const;
    /// Of an unknown value, the culprit.
    [[nodiscard]] std::string text() const;

private:
    struct Unknown {
        std::string_view culprit;
    };
    using Content = std::variant<Unknown, double, std::string>;

    explicit ScriptValue(Content content) : content_(std::move(content)) {}

    Content content_;
};

/// Follows assignments through a script that is read from top to bottom, and never run.
class ScriptVariables {
public:
    /// How a stretch of script relates to what follows it.
    enum class Reach {
        /// It runs, so its assignments hold.
        Certain,
        /// It may run, so afterwards what it assigned is unknown.
        Possible,
        /// It does not run here, so afterwards its assignments are undone.
        Never,
        /// As Never, and it has local variables of its own.
        Function
    };

    /// `key` is in lower case, with its `$` or `%`. Null if it was never assigned.
    [[nodiscard]] const ScriptValue* find(std::string key) const;
    /// `spelling` is the name in the script.
    void assign(std::string key, std::string_view spelling, ScriptValue value);

    void enter(Reach reach);
    void leave();
    /// At a switch's next case, where what the last one assigned does not hold.
    void startAlternative();
    [[nodiscard]] bool isWithin(Reach reach) const;

private:
    struct Variable {
        ScriptValue value;
        /// The stretch that last noted a change to it.
        int stretch = 0;
    };
    struct Change {
        Variable* variable;
        Variable before;
        std::string_view spelling;
    };
    struct Stretch {
        Reach reach;
        /// A certain stretch shares that of the one around it. 0 is the file itself.
        int number;
        int function;
        std::size_t firstChange;
    };

    [[nodiscard]] std::string scoped(std::string key) const;

    std::unordered_map<std::string, Variable> variables_;
    std::vector<Change> changes_;
    std::vector<Stretch> stretches_{{Reach::Certain, 0, 0, 0}};
    int stretchCount_ = 0;
};

}  // namespace seeker
