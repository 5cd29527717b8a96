#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seeker {

struct ScriptToken {
    enum class Kind { End, Name, Variable, Number, Text, Symbol };

    Kind kind = Kind::End;
    /// A part of the script; of quoted text, what is between the quotes.
    std::string_view text;
    int line = 1;
    bool startsLine = false;

    /// Whether it is that symbol, or that word in any letter case. `spelling` is in lower case.
    [[nodiscard]] bool is(std::string_view spelling) const;
};

/// Splits TorqueScript into tokens as they are asked for, and sees that brackets pair up.
/// Throws InputError, which names the file and line.
class ScriptLexer {
public:
    /// One level of a construct that nests without brackets, such as `!!x` or `if (a) if (b)`.
    class Nesting {
    public:
        explicit Nesting(ScriptLexer& lexer);
        ~Nesting() { --lexer_.nestings_; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        ScriptLexer& lexer_;
    };

    ScriptLexer(std::string_view script, std::string fileName);

    [[nodiscard]] const ScriptToken& peek() const { return next_; }
    [[nodiscard]] bool isAtEnd() const { return next_.kind == ScriptToken::Kind::End; }
    /// At a closing bracket of any kind, or at the end.
    [[nodiscard]] bool isAtClose() const;
    ScriptToken take();
    /// Takes the next token if it has that spelling.
    bool skip(std::string_view spelling);
    /// Takes one token, or a whole bracketed group.
    void skipItem();
    /// Takes the rest of the innermost open group, and its closing bracket.
    void closeGroup();

    [[noreturn]] void refuse(int line, std::string_view message) const;

private:
    struct Bracket {
        char closer;
        int line;
    };

    void skipBlanksAndComments();
    void advance(std::size_t byteCount);
    [[nodiscard]] std::size_t quotedLength() const;
    void scan();
    void trackBracket(const ScriptToken& token);
    void checkDepth(std::size_t depth) const;

    std::string_view rest_;
    std::string fileName_;
    int line_ = 1;
    ScriptToken next_;
    std::vector<Bracket> open_;
    std::size_t nestings_ = 0;
};

}  // namespace seeker
