#include "shared/content/torque_lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "shared/content/toml_file.hpp"

namespace seeker {
namespace {

using Kind = ScriptToken::Kind;

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view noBreakSpace = "\xC2\xA0";

/// Longer ones come before their beginnings.
constexpr auto longSymbols = std::to_array<std::string_view>(
    {"!$=", "<<=", ">>=", "-->", "$=", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>",
     "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::"});

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool startsName(std::string_view text) {
    if (text.empty()) return false;
    const char letter = text.front();
    const bool isBeyondAscii = static_cast<unsigned char>(letter) >= 0x80 && !text.starts_with(noBreakSpace);
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           isBeyondAscii;
}

bool continuesName(std::string_view text) {
    return startsName(text) || (!text.empty() && isDigit(text.front()));
}

/// Takes in namespaces, as in `$Mod::Dart::speed`.
std::size_t nameLength(std::string_view text) {
    std::size_t length = 1;
    while (true) {
        const std::string_view rest = text.substr(length);
        const bool isScope = rest.starts_with("::") && continuesName(rest.substr(2));
        if (!isScope && !continuesName(rest)) return length;
        length += isScope ? 2 : 1;
    }
}

/// Takes in any letters that follow, so that `50f` is one bad number and not 50.
std::size_t numberLength(std::string_view text) {
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const bool isAfterExponent = !isHex && (text[length - 1] == 'e' || text[length - 1] == 'E');
        const bool isSign = isAfterExponent && (text[length] == '-' || text[length] == '+');
        if (!isSign && text[length] != '.' && !continuesName(text.substr(length))) break;
    }
    return length;
}

std::size_t symbolLength(std::string_view text) {
    for (const std::string_view symbol : longSymbols) {
        if (symbol.front() == text.front() && text.starts_with(symbol)) return symbol.size();
    }
    return 1;
}

}  // namespace

bool ScriptToken::is(std::string_view spelling) const {
    const auto isSame = [](char letter, char lower) {
        return (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) == lower;
    };
    return kind != Kind::Text && std::ranges::equal(text, spelling, isSame);
}

ScriptLexer::Nesting::Nesting(ScriptLexer& lexer) : lexer_(lexer) {
    lexer_.checkDepth(lexer_.nestings_ + 1);
    ++lexer_.nestings_;
}

ScriptLexer::ScriptLexer(std::string_view script, std::string fileName)
    : rest_(script), fileName_(std::move(fileName)) {
    scan();
}

bool ScriptLexer::isAtClose() const {
    return isAtEnd() || next_.is(")") || next_.is("]") || next_.is("}");
}

ScriptToken ScriptLexer::take() {
    const ScriptToken token = next_;
    if (token.kind == Kind::Symbol) trackBracket(token);
    scan();
    if (isAtEnd() && !open_.empty()) {
        refuse(open_.back().line,
               fmt::format("the file ends before the \"{}\" that closes this", open_.back().closer));
    }
    return token;
}

bool ScriptLexer::skip(std::string_view spelling) {
    if (!next_.is(spelling)) return false;
    take();
    return true;
}

void ScriptLexer::skipItem() {
    const std::size_t depth = open_.size();
    take();
    if (open_.size() > depth) closeGroup();
}

void ScriptLexer::closeGroup() {
    for (const std::size_t depth = open_.size(); depth > 0 && open_.size() >= depth;) take();
}

void ScriptLexer::refuse(int line, std::string_view message) const {
    throw InputError({fileName_, line}, std::string{message});
}

void ScriptLexer::advance(std::size_t byteCount) {
    line_ += static_cast<int>(std::ranges::count(rest_.substr(0, byteCount), '\n'));
    rest_.remove_prefix(std::min(byteCount, rest_.size()));
}

void ScriptLexer::skipBlanksAndComments() {
    while (!rest_.empty()) {
        if (static_cast<unsigned char>(rest_.front()) <= ' ') {
            advance(1);
        } else if (rest_.starts_with(noBreakSpace)) {
            advance(noBreakSpace.size());
        } else if (rest_.starts_with("//")) {
            advance(rest_.find('\n'));
        } else if (rest_.starts_with("/*")) {
            const std::size_t end = rest_.find("*/", 2);
            if (end == std::string_view::npos)
                refuse(line_, "the file ends before the \"*/\" that closes this comment");
            advance(end + 2);
        } else {
            return;
        }
    }
}

std::size_t ScriptLexer::quotedLength() const {
    for (std::size_t offset = 1; offset < rest_.size() && rest_[offset] != '\n'; ++offset) {
        if (rest_[offset] == rest_.front()) return offset + 1;
        if (rest_[offset] == '\\') ++offset;
    }
    refuse(line_, "quoted text is not closed on its line");
}

void ScriptLexer::scan() {
    const int previousLine = line_;
    skipBlanksAndComments();
    next_ = {.line = line_, .startsLine = line_ != previousLine};
    if (rest_.empty()) return;

    const auto cut = [this](Kind kind, std::size_t length) {
        next_.kind = kind;
        next_.text = kind == Kind::Text ? rest_.substr(1, length - 2) : rest_.substr(0, length);
        advance(length);
    };
    const char first = rest_.front();
    if (first == '"' || first == '\'') {
        cut(Kind::Text, quotedLength());
    } else if (isDigit(first) || (first == '.' && rest_.size() > 1 && isDigit(rest_[1]))) {
        cut(Kind::Number, numberLength(rest_));
    } else if (startsName(rest_)) {
        cut(Kind::Name, nameLength(rest_));
    } else if ((first == '$' || first == '%') && startsName(rest_.substr(1))) {
        cut(Kind::Variable, nameLength(rest_));
    } else {
        cut(Kind::Symbol, symbolLength(rest_));
    }
}

void ScriptLexer::trackBracket(const ScriptToken& token) {
    const char symbol = token.text.front();
    if (const std::size_t kind = openers.find(symbol); kind != std::string_view::npos) {
        open_.push_back({closers[kind], token.line});
        checkDepth(open_.size());
    } else if (closers.find(symbol) != std::string_view::npos) {
        if (open_.empty()) refuse(token.line, fmt::format("this \"{}\" closes nothing", symbol));
        if (open_.back().closer != symbol) {
            refuse(token.line, fmt::format(R"(expected the "{}" for line {}, not "{}")", open_.back().closer,
                                           open_.back().line, symbol));
        }
        open_.pop_back();
    }
}

void ScriptLexer::checkDepth(std::size_t depth) const {
    if (depth > maxNestingDepth)
        refuse(line_, fmt::format("nested deeper than the limit of {}", maxNestingDepth));
}

}  // namespace seeker
