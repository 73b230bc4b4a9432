#include "formulas/signals.h"

#include <fmt/format.h>

#include <sstream>

#include "formulas/formula_functions.h"

namespace pilotage {
namespace {

constexpr std::string_view kPrevious = "prev_";

std::string describeUnknownSignal(const std::string& name, const std::vector<std::string>& known) {
  if (const FormulaFunction* function = findFormulaFunction(name))
    return fmt::format("'{}' is a function; write {}", name, function->usage);
  return fmt::format("unknown signal '{}'; {}", name,
                     name == "e" ? "for a power of Euler's number, write exp(x)" : suggestName(name, known));
}

}  // namespace

SignalTable::SignalTable() {
  provide("x", "m", "Position of the vehicle's centre.");
  provide("y", "m", "Position of the vehicle's centre.");
  provide("heading", "rad", "Counter-clockwise from x, within ±pi.");
  provide("speed", "m/s", "Speed over the ground.");
  provide("yaw_rate", "rad/s", "Rate of turn, positive to the left.");
  provide("time", "s", "Since the episode began.");
  provide("travelled", "m", "Length of the track so far.");
  provide("contact", "", "1 if the vehicle touched anything during this step.");
  provide("clearance", "m", "From the body to the nearest thing, at most the vehicle's `clearance_reach`.");
  provide("timeout", "", "1 on the last step that the task allows.");
  provide("success", "", "1 if this step ended in success. For reward terms.");
  provide("failure", "", "1 if an end rule ended this step in failure. For reward terms.");
  provide("height", "m", "Of the vehicle's centre above the floor.");
  provide("flow_x", "m/s", "The current or wind at the vehicle.");
  provide("flow_y", "m/s", "The current or wind at the vehicle.");
  provide("nearest_teammate", "m", "From centre to centre; 1e6 when no teammate is left.");
  provide("all_arrived", "", "1 once every vehicle has arrived, or has ended in success.");
  for (const char* name : {"goal_distance", "heading_error", "goal_room", "arrived"}) slot(name);
}

void SignalTable::provideGoalSignals() {
  provide("goal_distance", "m", "From the vehicle's centre to the goal's.");
  provide("heading_error", "rad", "Bearing of the goal minus the heading, within ±pi.");
  provide("goal_room", "", "Which of the goal's `rooms` it is in, from 1; otherwise 0.");
  provide("arrived", "", "1 if the vehicle's centre was inside the goal during this step.");
}

void SignalTable::checkOwnName(const Section& section) const {
  const std::string& name = section.name();
  const auto inName = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_'); };
  const auto found = slots_.find(name);
  if (!std::ranges::all_of(name, inName) || std::isdigit(name[0]) != 0 || name.starts_with(kPrevious)) {
    section.error(
        {}, "a signal's name is letters, digits and _, and starts with neither a digit nor 'prev_'; rename it");
  } else if (isFormulaConstant(name) || name == "not" || name == "NOT") {
    section.error({}, fmt::format("'{}' has a meaning of its own in formulas; rename this", name));
  } else if (found != slots_.end() &&
             (found->second <= kArrived || (signals_[found->second].provided && !signals_[found->second].own))) {
    section.error({}, fmt::format("there is a signal called '{}' already; rename this one", name));
  }
}

int SignalTable::slot(const std::string& name) {
  const auto [found, isNew] = slots_.emplace(name, static_cast<int>(signals_.size()));
  if (isNew) signals_.push_back({.name = name});
  return found->second;
}

int SignalTable::provide(const std::string& name, std::string_view unit, std::string_view help) {
  const int index = slot(name);
  signals_[index] = {name, std::string(unit),      std::string(help),
                     true, signals_[index].wanted, signals_[index].own || help == kOwnHelp};
  return index;
}

int SignalTable::want(const std::string& name, const Location& place) {
  const bool previous = name.starts_with(kPrevious);
  const int source = slot(previous ? name.substr(kPrevious.size()) : name);
  signals_[source].wanted = true;
  uses_.emplace_back(source, place);
  if (previous && !slots_.contains(name)) remembered_.emplace_back(source, slot(name));
  return slot(name);
}

void SignalTable::persist(const StateIo& io, std::vector<double>& values) const {
  std::vector<uint8_t> names;
  for (const Signal& signal : signals_) {
    names.insert(names.end(), signal.name.begin(), signal.name.end());
    names.push_back('\n');
  }
  std::vector<double> stored = values;
  io.values("signal_names", names);
  io.values("signals", stored);
  std::istringstream words(std::string(names.begin(), names.end()));
  for (const double value : stored) {
    std::string name;
    std::getline(words, name);
    if (const auto found = slots_.find(name); found != slots_.end()) values[found->second] = value;
  }
}

void SignalTable::check(Problems& problems) const {
  std::vector<std::string> known;
  for (const Signal& signal : signals_) {
    if (signal.provided) known.push_back(signal.name);
  }
  for (const char* constant : {"pi", "deg", "true", "false"}) known.emplace_back(constant);
  for (const auto& [index, place] : uses_) {
    const Signal& signal = signals_[index];
    if (signal.provided) continue;
    problems.push_back(place.problem(
        index <= kArrived ? fmt::format("the signal '{}' needs a goal; give the vehicle one", signal.name)
                          : describeUnknownSignal(signal.name, known)));
  }
}

}  // namespace pilotage
