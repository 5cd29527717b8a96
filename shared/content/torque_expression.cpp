#include "shared/content/torque_expression.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>

#include "shared/content/names.hpp"

namespace seeker {
namespace {

using Kind = ScriptToken::Kind;
using Reach = ScriptVariables::Reach;
using Operand = const ScriptValue&;

/// Torque's whole-number operators work on 32 bits.
std::uint32_t bitsOf(double number) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(number, 0x1p32)));
}

ScriptValue notANumber(Operand value) {
    return value.isKnown() ? ScriptValue::unknown("arithmetic on text") : value;
}

template <auto Operation>
ScriptValue onNumbers(Operand left, Operand right) {
    const std::optional<double> first = left.number();
    const std::optional<double> second = right.number();
    if (!first || !second) return notANumber(first ? right : left);
    return ScriptValue::ofNumber(static_cast<double>(Operation(*first, *second)));
}

template <auto Operation>
double onBits(double left, double right) {
    return Operation(bitsOf(left), bitsOf(right));
}

std::uint32_t shiftLeft(std::uint32_t bits, std::uint32_t count) {
    return bits << count % 32;
}

std::uint32_t shiftRight(std::uint32_t bits, std::uint32_t count) {
    return bits >> count % 32;
}

double wholeRemainder(double left, double right) {
    return std::fmod(std::trunc(left), std::trunc(right));
}

template <char... Between>
ScriptValue join(Operand left, Operand right) {
    if (!left.isKnown() || !right.isKnown()) return left.isKnown() ? right : left;
    return ScriptValue::ofText(left.text() + std::string{Between...} + right.text());
}

template <bool WantsSame>
ScriptValue compareTexts(Operand left, Operand right) {
    if (!left.isKnown() || !right.isKnown()) return left.isKnown() ? right : left;
    return ScriptValue::ofNumber((lowerCase(left.text()) == lowerCase(right.text())) == WantsSame ? 1 : 0);
}

struct Operator {
    std::string_view spelling;
    /// A higher rank binds more tightly.
    int rank;
    ScriptValue (*apply)(Operand, Operand);
};

constexpr auto operators = std::to_array<Operator>({
    {"||", 1, onNumbers<std::logical_or<double>{}>},
    {"&&", 2, onNumbers<std::logical_and<double>{}>},
    {"|", 3, onNumbers<onBits<std::bit_or{}>>},
    {"^", 4, onNumbers<onBits<std::bit_xor{}>>},
    {"&", 5, onNumbers<onBits<std::bit_and{}>>},
    {"==", 6, onNumbers<std::equal_to{}>},
    {"!=", 6, onNumbers<std::not_equal_to{}>},
    {"<", 7, onNumbers<std::less{}>},
    {"<=", 7, onNumbers<std::less_equal{}>},
    {">", 7, onNumbers<std::greater{}>},
    {">=", 7, onNumbers<std::greater_equal{}>},
    {"@", 8, join<>},
    {"SPC", 8, join<' '>},
    {"TAB", 8, join<'\t'>},
    {"NL", 8, join<'\n'>},
    {"$=", 8, compareTexts<true>},
    {"!$=", 8, compareTexts<false>},
    {"<<", 9, onNumbers<onBits<shiftLeft>>},
    {">>", 9, onNumbers<onBits<shiftRight>>},
    {"+", 10, onNumbers<std::plus{}>},
    {"-", 10, onNumbers<std::minus{}>},
    {"*", 11, onNumbers<std::multiplies{}>},
    {"/", 11, onNumbers<std::divides{}>},
    {"%", 11, onNumbers<wholeRemainder>},
});

const Operator* findOperator(std::string_view spelling) {
    const auto* const found = std::ranges::find_if(operators, [spelling](const Operator& candidate) {
        return spelling.starts_with(candidate.spelling.front()) && spelling == candidate.spelling;
    });
    return found == operators.end() ? nullptr : found;
}

}  // namespace

Reach reachIf(const ScriptValue& condition, bool wanted) {
    const std::optional<double> number = condition.number();
    if (!number) return Reach::Possible;
    return (*number != 0) == wanted ? Reach::Certain : Reach::Never;
}

ScriptValue ScriptEvaluator::readIf(const ScriptValue& condition, bool wanted, const auto& read) {
    variables_.enter(reachIf(condition, wanted));
    ScriptValue value = read();
    variables_.leave();
    return value;
}

ScriptValue ScriptEvaluator::expression() {
    ScriptValue condition = binary(1);
    if (!lexer_.skip("?")) return condition;
    const ScriptLexer::Nesting nesting{lexer_};
    const auto branch = [this] { return expression(); };
    ScriptValue ifTrue = readIf(condition, true, branch);
    if (!lexer_.skip(":")) return ScriptValue::unknown("?");
    ScriptValue ifFalse = readIf(condition, false, branch);
    const Reach reach = reachIf(condition, true);
    if (reach == Reach::Possible) return notANumber(condition);
    return reach == Reach::Certain ? std::move(ifTrue) : std::move(ifFalse);
}

ScriptValue ScriptEvaluator::assignedValue() {
    ScriptValue value = expression();
    const ScriptToken next = lexer_.peek();
    const bool startsStatement = next.startsLine && (next.kind == Kind::Name || next.kind == Kind::Variable);
    if (startsStatement || next.is(";") || next.is(":") || lexer_.isAtClose()) return value;
    return ScriptValue::unknown(next.text);
}

ScriptValue ScriptEvaluator::subscript() {
    if (!lexer_.skip("[")) return ScriptValue::ofText("");
    ScriptValue index = expression();
    while (lexer_.skip(",")) index = join<'_'>(index, expression());
    lexer_.closeGroup();
    return index;
}

ScriptValue ScriptEvaluator::binary(int lowestRank) {
    ScriptValue left = unary();
    while (lexer_.peek().kind != Kind::Text) {
        const Operator* found = findOperator(lexer_.peek().text);
        if (found == nullptr || found->rank < lowestRank) break;
        const ScriptToken symbol = lexer_.take();
        const auto right = [&] { return binary(found->rank + 1); };
        const bool isLogical = symbol.is("&&") || symbol.is("||");
        left = found->apply(left, isLogical ? readIf(left, symbol.is("&&"), right) : right());
    }
    return left;
}

ScriptValue ScriptEvaluator::unary() {
    const ScriptToken sign = lexer_.peek();
    if (!sign.is("-") && !sign.is("+") && !sign.is("!") && !sign.is("~")) {
        ScriptValue value = primary();
        while (lexer_.skip(".") || lexer_.skip("->") || lexer_.skip("-->")) value = member(value);
        return value;
    }
    const ScriptLexer::Nesting nesting{lexer_};
    lexer_.take();
    const ScriptValue operand = unary();
    const std::optional<double> number = operand.number();
    if (!number) return notANumber(operand);
    if (sign.is("!")) return ScriptValue::ofNumber(*number == 0 ? 1 : 0);
    if (sign.is("~")) return ScriptValue::ofNumber(~bitsOf(*number));
    return ScriptValue::ofNumber(sign.is("-") ? 0 - *number : *number);
}

ScriptValue ScriptEvaluator::primary() {
    const ScriptToken token = lexer_.peek();
    if (lexer_.skip("(")) {
        ScriptValue value = expression();
        if (!lexer_.isAtClose()) value = ScriptValue::unknown(lexer_.peek().text);
        lexer_.closeGroup();
        return value;
    }
    if (token.kind == Kind::Symbol || token.kind == Kind::End) return ScriptValue::unknown(token.text);
    lexer_.take();
    if (token.kind == Kind::Variable) return variable(token);
    if (token.kind == Kind::Name) return named(token);
    ScriptValue text = ScriptValue::ofText(token.text);
    if (token.kind == Kind::Text) return text;
    const std::optional<double> number = text.number();
    return number ? ScriptValue::ofNumber(*number) : ScriptValue::unknown(token.text);
}

ScriptValue ScriptEvaluator::variable(const ScriptToken& name) {
    const ScriptValue index = subscript();
    std::string key = lowerCase(std::string{name.text} + index.text());
    const ScriptValue* stored = index.isKnown() ? variables_.find(key) : nullptr;
    ScriptValue before = stored != nullptr ? *stored : ScriptValue::unknown(name.text);
    const std::optional<ScriptValue> after = assignment(before);
    if (!after) return before;
    if (index.isKnown()) variables_.assign(std::move(key), name.text, *after);
    return *after;
}

ScriptValue ScriptEvaluator::named(const ScriptToken& name) {
    if (name.is("new") || name.is("singleton")) {
        if (lexer_.peek().kind == Kind::Name) lexer_.take();
        while (lexer_.peek().is("(")) lexer_.skipItem();
        if (lexer_.peek().is("{")) lexer_.skipItem();
        return ScriptValue::unknown(name.text);
    }
    if (lexer_.peek().is("(")) {
        lexer_.skipItem();
        return ScriptValue::unknown(name.text);
    }
    if (name.is("true") || name.is("false")) return ScriptValue::ofNumber(name.is("true") ? 1 : 0);
    const ScriptValue* field = fields_.find("", name.text);
    return field != nullptr ? *field : ScriptValue::ofText(name.text);
}

ScriptValue ScriptEvaluator::member(const ScriptValue& object) {
    if (lexer_.peek().kind != Kind::Name) return ScriptValue::unknown(".");
    const ScriptToken field = lexer_.take();
    const bool isPlain = !lexer_.peek().is("(") && !lexer_.peek().is("[");
    if (!isPlain) lexer_.skipItem();
    const std::string name = isPlain && object.isKnown() ? object.text() : "";
    const ScriptValue* stored = name.empty() ? nullptr : fields_.find(name, field.text);
    ScriptValue before = stored != nullptr ? *stored : ScriptValue::unknown(field.text);
    const std::optional<ScriptValue> after = assignment(before);
    if (!after) return before;
    if (!name.empty()) fields_.assign(name, field, *after);
    return *after;
}

std::optional<ScriptValue> ScriptEvaluator::assignment(const ScriptValue& before) {
    const ScriptToken symbol = lexer_.peek();
    if (symbol.kind != Kind::Symbol) return std::nullopt;
    const Operator* update = findOperator(symbol.text.substr(0, symbol.text.size() - 1));
    if (lexer_.skip("++") || lexer_.skip("--")) return update->apply(before, ScriptValue::ofNumber(1));
    const bool isUpdate =
        symbol.text.ends_with('=') && update != nullptr && findOperator(symbol.text) == nullptr;
    if (!isUpdate && !symbol.is("=")) return std::nullopt;
    const ScriptLexer::Nesting nesting{lexer_};
    lexer_.take();
    return isUpdate ? update->apply(before, assignedValue()) : assignedValue();
}

}  // namespace seeker
