#include "formulas/formula_syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "config/problem.h"
#include "formulas/formula_functions.h"

namespace pilotage {
namespace {

constexpr int kMaxNesting = 100;

struct Token {
  enum class Kind { Number, Name, Symbol, End };

  Kind kind = Kind::End;
  std::string blanks;  // before it
  std::string text;

  bool isOneOf(std::initializer_list<std::string_view> texts) const { return std::ranges::count(texts, text) > 0; }
  std::string written() const { return blanks + text; }
};

/// Symbols of other languages, and of typeset text.
const std::vector<std::pair<std::string_view, std::string_view>> kForeignSymbols = {
    {"=<", "write '<='"},
    {"=>", "write '>='"},
    {"<>", "write '!='"},
    {"~=", "write '!='"},
    {"//", "write floor(a / b)"},
    {"..", "a formula cannot hold a range, since no formula is random"},
    {"=", "it would assign; compare with '=='"},
    {"&", "write '&&' or 'and'"},
    {"|", "write '||' or 'or', or abs(x) for |x|"},
    {"~", "write '!' or 'not'"},
    {".", "write names bare, with no 'math.' or 'np.' before them"},
    {"[", "group with round brackets"},
    {"−", "write '-'"},
    {"–", "write '-'"},
    {"×", "write '*'"},
    {"·", "write '*'"},
    {"≤", "write '<='"},
    {"≥", "write '>='"},
    {"≠", "write '!='"},
    {"π", "write 'pi'"},
    {"°", "write '* deg'"},
    {"²", "write '^2'"},
    {"\u00a0", "it is a no-break space; type a plain one"}};

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isNameLetter(char c) {
  return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t numberLength(std::string_view rest) {
  double value = 0;
  const std::string_view beforeRange = rest.substr(0, rest.find(".."));
  const auto [end, error] = std::from_chars(beforeRange.begin(), beforeRange.end(), value);
  if (error != std::errc())
    throw BadFormula{fmt::format("the number {} is out of range", std::string_view(rest.begin(), end))};
  return end - rest.begin();
}

size_t symbolLength(std::string_view rest) {
  for (const std::string_view pair : {"**", "<=", ">=", "==", "!=", "&&", "||"}) {
    if (rest.starts_with(pair)) return pair.size();
  }
  for (const auto& [symbol, advice] : kForeignSymbols) {
    if (rest.starts_with(symbol)) throw BadFormula{fmt::format("'{}' is not part of formulas: {}", symbol, advice)};
  }
  if (std::string_view("+-*/%^<>!?:,()").find(rest[0]) != std::string_view::npos) return 1;
  const auto continuesCharacter = [](char c) { return (c & 0xC0) == 0x80; };  // in UTF-8
  const std::string_view character(rest.begin(), std::ranges::find_if_not(rest.substr(1), continuesCharacter));
  throw BadFormula{fmt::format("'{}' is not part of formulas", character)};
}

/// The last token is the end.
std::vector<Token> tokenize(std::string_view rest) {
  const auto cut = [&](size_t length) {
    return std::string(std::exchange(rest, rest.substr(length)).substr(0, length));
  };
  std::vector<Token> tokens;
  while (true) {
    Token& token = tokens.emplace_back();
    token.blanks.assign(cut(std::min(rest.find_first_not_of(" \t\r\n"), rest.size())).size(), ' ');
    if (rest.empty()) return tokens;
    if (isDigit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && isDigit(rest[1]))) {
      token.kind = Token::Kind::Number;
      token.text = cut(numberLength(rest));
    } else if (isNameLetter(rest[0])) {
      token.kind = Token::Kind::Name;
      token.text = cut(std::ranges::find_if_not(rest, isNameLetter) - rest.begin());
    } else {
      token.kind = Token::Kind::Symbol;
      token.text = cut(symbolLength(rest));
    }
  }
}

std::string describeUnknownFunction(const Token& name) {
  std::vector<std::string> known;
  for (const FormulaFunction& function : formulaFunctions()) known.push_back(function.name);
  std::string advice = suggestName(name.text, known);
  if (name.isOneOf({"rnd", "rand", "randn", "random", "uniform", "normal", "gauss", "noise"}))
    advice = "no formula is random; use a range such as 2..5 outside formulas, or the vehicle's 'sensor_noise'";
  if (name.isOneOf({"if", "where"})) advice = "write 'condition ? a : b'";
  return fmt::format("unknown function '{}'; {}", name.text, advice);
}

/// Recursive descent, from the loosest operator to the tightest. Each rule returns its part of the translation.
class Translator {
 public:
  explicit Translator(std::string_view text) : tokens_(tokenize(text)) {}

  TranslatedFormula run() {
    std::string expression = conditional();
    if (next().text == ",") throw BadFormula{"a comma splits it in two; the decimal mark is a point"};
    if (next().text == ")") throw BadFormula{"a parenthesis closes that was never opened"};
    if (next().kind != Token::Kind::End) refuseAfterValue();
    return {expression + next().blanks, {signalUses_.begin(), signalUses_.end()}};
  }

 private:
  const Token& next() const { return tokens_[position_]; }
  const Token& take() { return tokens_[position_++]; }

  /// Takes an operator that has several spellings, and gives muParser's.
  std::string takeAs(std::string_view symbol) { return take().blanks + std::string(symbol); }

  [[noreturn]] void refuseAfterValue() const {
    if (next().text == "if") throw BadFormula{"write 'condition ? a : b' in place of 'a if condition else b'"};
    if (next().text == ":") throw BadFormula{"a ':' has no '?' before it; write 'condition ? a : b'"};
    throw BadFormula{
        fmt::format("an operator is missing between '{}' and '{}'; a product needs its '*', and the only operators "
                    "that are words are 'and', 'or' and 'not'",
                    tokens_[position_ - 1].text, next().text)};
  }

  std::string nested(std::string (Translator::*rule)()) {
    if (++nesting_ > kMaxNesting)
      throw BadFormula{fmt::format("it is nested deeper than the limit of {} levels", kMaxNesting)};
    std::string text = (this->*rule)();
    --nesting_;
    return text;
  }

  std::string conditional() {
    std::string text = logical();
    while (next().text == "?") {
      text += take().written();
      text += nested(&Translator::conditional);
      if (next().text != ":") throw BadFormula{"a '?' has no ':' after it; write 'condition ? a : b'"};
      text += take().written();
      text += logical();
    }
    return text;
  }

  /// muParser itself binds `&&` tighter than `||`.
  std::string logical() {
    const auto atOperator = [this] { return next().isOneOf({"&&", "and", "AND", "||", "or", "OR"}); };
    std::string text;
    while (true) {
      const size_t usesBefore = signalUses_.size();
      const std::string operand = negation();
      // muParser cuts two constants to integers before it joins them, which would make 0.5 false.
      const bool joinedConstant = signalUses_.size() == usesBefore && (!text.empty() || atOperator());
      text += joinedConstant ? "(" + operand + ")!=0" : operand;
      if (!atOperator()) return text;
      text += takeAs(next().isOneOf({"&&", "and", "AND"}) ? "&&" : "||");
    }
  }

  /// As in Python, `not` takes a whole comparison. As in C, `!` takes one value.
  std::string negation() {
    if (!next().isOneOf({"not", "NOT"})) return comparison();
    const std::string opening = takeAs("!(");
    return opening + nested(&Translator::negation) + ")";
  }

  /// `a < x < b` becomes `(a < x && x < b)`.
  std::string comparison() {
    std::string left = arithmetic();
    std::string text = left;
    int links = 0;
    for (; next().isOneOf({"<", "<=", ">", ">=", "==", "!="}); ++links) {
      if (links > 0) text += " &&" + left;
      text += take().written();
      left = arithmetic();
      text += left;
      if (text.size() >= kFormulaCharacterLimit) throw BadFormula{describeFormulaLimit()};
    }
    return links > 1 ? "(" + text + ")" : text;
  }

  std::string arithmetic() {
    std::string text = signedPower();
    while (next().isOneOf({"+", "-", "*", "/", "%"})) {
      text += next().text == "/" && roundings_ > 0 ? takeAs(kExactDivision) : take().written();
      text += signedPower();
    }
    return text;
  }

  /// A sign takes a whole power: `-x^2` is `-(x^2)`.
  std::string signedPower() {
    const auto atSign = [this] { return next().isOneOf({"+", "-", "!"}); };
    std::string text = atSign() ? take().written() : "";
    if (atSign()) return text + "(" + nested(&Translator::signedPower) + ")";  // muParser takes one sign at most
    text += value();
    if (!next().isOneOf({"^", "**"})) return text;
    text += takeAs("^");
    return text + nested(&Translator::signedPower);
  }

  std::string value() {
    if (next().kind == Token::Kind::End) throw BadFormula{"it ends where a value should follow"};
    const Token& token = take();
    if (token.kind == Token::Kind::Number) return token.written();
    if (token.text == "(") {
      const std::string inside = nested(&Translator::conditional);
      if (next().text == ",") throw BadFormula{"a comma stands outside any function; the decimal mark is a point"};
      return token.written() + inside + closingParenthesis();
    }
    if (token.kind != Token::Kind::Name)
      throw BadFormula{fmt::format("a value is missing before '{}'", token.text)};
    if (token.isOneOf({"not", "NOT"})) throw BadFormula{"put 'not' and what it denies in parentheses here"};
    if (next().text == "(") return call(token);
    if (!isFormulaConstant(token.text)) signalUses_.push_back(token.text);
    return token.written();
  }

  std::string call(const Token& name) {
    const FormulaFunction* function = findFormulaFunction(name.text);
    if (function == nullptr) throw BadFormula{describeUnknownFunction(name)};
    const int rounds = name.isOneOf({"floor", "ceil", "round", "mod"}) ? 1 : 0;
    roundings_ += rounds;
    std::string text = name.written() + take().text;
    int arguments = 0;
    if (next().text != ")") {
      text += nested(&Translator::conditional);
      for (arguments = 1; next().text == ","; ++arguments) {
        text += take().written();
        text += nested(&Translator::conditional);
      }
    }
    roundings_ -= rounds;
    text += closingParenthesis();
    if (function->arguments == FormulaFunction::kOneOrMore ? arguments == 0 : arguments != function->arguments) {
      throw BadFormula{fmt::format("'{}' has the wrong number of arguments, {}; write {}", name.text, arguments,
                                   function->usage)};
    }
    return text;
  }

  std::string closingParenthesis() {
    if (next().kind == Token::Kind::End)
      throw BadFormula{"a parenthesis is never closed; between { and }, put a formula that has commas in quotes"};
    if (next().text != ")") refuseAfterValue();
    return take().written();
  }

  std::vector<Token> tokens_;
  size_t position_ = 0;
  int nesting_ = 0;
  int roundings_ = 0;  // calls around this place whose result jumps at whole numbers
  std::vector<std::string> signalUses_;
};

}  // namespace

TranslatedFormula translateFormula(std::string_view text) {
  if (text.size() >= kFormulaCharacterLimit) throw BadFormula{describeFormulaLimit()};
  return Translator(text).run();
}

std::string describeFormulaLimit() {
  return fmt::format("the formulas of this group reach the limit of {} characters", kFormulaCharacterLimit);
}

}  // namespace pilotage
