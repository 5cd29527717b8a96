#pragma once

#include "shared/content/torque_lexer.hpp"
#include "shared/content/torque_values.hpp"

namespace seeker {

/// The fields that an expression can name: bare, within a datablock, or as `Object.field`.
class ScriptFields {
public:
    virtual ~ScriptFields() = default;
    /// An empty `object` is the datablock being read. Null if the field has not been set.
    [[nodiscard]] virtual const ScriptValue* find(std::string_view object, std::string_view field) = 0;
    virtual void assign(std::string_view object, const ScriptToken& field, ScriptValue value) = 0;
};

/// Works out expressions, with Torque's operators and their order. Calls and new objects are unknown.
class ScriptEvaluator {
public:
    ScriptEvaluator(ScriptLexer& lexer, ScriptVariables& variables, ScriptFields& fields)
        : lexer_(lexer), variables_(variables), fields_(fields) {}

    /// Takes as many tokens as make an expression, which may be none.
    ScriptValue expression();
    /// What follows an `=`. Unknown if more than an expression follows on its line, as in `0,5` or `40 ms`.
    ScriptValue assignedValue();
    /// Takes any `[a, b]`, and gives the "a_b" that Torque appends to the name before it.
    ScriptValue subscript();

private:
    ScriptValue binary(int lowestRank);
    ScriptValue unary();
    ScriptValue primary();
    ScriptValue variable(const ScriptToken& name);
    ScriptValue named(const ScriptToken& name);
    ScriptValue member(const ScriptValue& object);
    /// If an assignment such as `= 1`, `*= 2` or `++` comes next, takes it and gives the new value.
    std::optional<ScriptValue> assignment(const ScriptValue& before);
    /// Calls `read` for an operand that counts only if `condition` has the truth `wanted`.
    ScriptValue readIf(const ScriptValue& condition, bool wanted, const auto& read);

    ScriptLexer& lexer_;
    ScriptVariables& variables_;
    ScriptFields& fields_;
};

/// Of the stretch that runs when `condition` has the truth `wanted`.
[[nodiscard]] ScriptVariables::Reach reachIf(const ScriptValue& condition, bool wanted);

}  // namespace seeker
