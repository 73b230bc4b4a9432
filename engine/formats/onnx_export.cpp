#include "formats/onnx_export.h"

#include <fmt/format.h>

#include "base/json.h"
#include "formats/onnx_graph.h"
#include "policy/encoders/scan_encoder.h"
#include "policy/input_scaler.h"

namespace pilotage {
namespace {

using Value = OnnxGraph::Value;

/// The graph's form of what `Actor::act` does.
class PolicyGraph : public OnnxGraph {
 public:
  PolicyGraph(const Policy& policy, const std::vector<Control>& limits)
      : policy_(policy), limits_(limits), shape_(policy.shape()) {
    const int memorySize = policy.network.joined();
    const Value observations = addInput("obs", shape_.owners * shape_.inputs);
    const Value before = policy.cell ? addInput("state_in", shape_.owners * memorySize) : "";
    std::vector<Value> memories;
    std::vector<Value> actions;
    for (int owner = 0; owner < shape_.owners; ++owner) {
      const auto own = [&](const Value& all, int width) {
        return shape_.owners == 1 ? all : columns(all, int64_t{owner} * width, width);
      };
      const Value inputs = scaled(own(observations, shape_.inputs));
      memories.push_back(policy.cell ? remembered(owner, inputs, own(before, memorySize)) : "");
      actions.push_back(action(pass(policy.network, policy.parameters, owner, inputs, memories.back())));
    }
    const int width = shape_.owners * shape_.actions;
    const bool discrete = policy.spaces.discrete();
    addOutput("actions", joined(actions), discrete ? Type::Int64 : Type::Float, discrete && width == 1 ? 0 : width);
    if (policy.cell) addOutput("state_out", joined(memories), Type::Float, shape_.owners * memorySize);
  }

 private:
  Value repeated(const std::vector<float>& values, int count) {
    std::vector<float> all;
    while (std::ssize(all) < count) all.insert(all.end(), values.begin(), values.end());
    return floats(all);
  }

  Value scaled(Value raw) {
    const InputScaler scaler(policy_.spaces);
    if (const std::vector<float> reaches = scaler.reaches(); std::ranges::max(reaches) > 0) {
      const Value reach = repeated(reaches, shape_.inputs);
      const Value within = apply("Where", {apply("Less", {raw, reach}), apply("Max", {raw, scalar(0)}), reach});
      raw = apply("Where", {apply("Greater", {reach, scalar(0)}), within, raw});
    }
    if (const std::vector<float> floors = scaler.logFloors(); std::ranges::max(floors) > 0) {
      const Value least = repeated(floors, shape_.inputs);
      raw = apply("Where", {apply("Greater", {least, scalar(0)}), apply("Log", {apply("Max", {raw, least})}), raw});
    }
    return apply("Add", {apply("Mul", {raw, repeated(scaler.factors(), shape_.inputs)}),
                         repeated(scaler.offsets(), shape_.inputs)});
  }

  Value pass(const NetworkSpec& network, std::span<const float> parameters, int owner, Value values,
             const Value& beside) {
    const auto part = [&](size_t first, size_t count) {
      return parameters.subspan(owner * network.parameterCount() + first, count);
    };
    for (const LayerLayout& layer : network.layers()) {
      if (layer.joined > 0) values = joined({values, beside});
      values = apply("Gemm", {values,
                              floats(part(layer.weights, layer.bias - layer.weights),
                                     {layer.inputs + layer.joined, layer.width}),
                              floats(part(layer.bias, layer.width))});
      static_assert(kNormEpsilon == 1e-5F, "ONNX's default");
      if (layer.normalised)
        values = apply("LayerNormalization", {values, floats(part(layer.gain, layer.width)),
                                              floats(part(layer.gain + layer.width, layer.width))});
      if (layer.activation != Activation::None)
        values = apply(layer.activation == Activation::Relu ? "Relu" : "Tanh", {values});
    }
    return values;
  }

  Value remembered(int owner, const Value& inputs, const Value& before) {
    const int size = policy_.network.joined();
    const Value gates = pass(*policy_.cell, policy_.cellParameters, owner, inputs, before);
    const Value change = apply("Sub", {apply("Tanh", {columns(gates, size, size)}), before});
    return apply("Add", {before, apply("Mul", {change, apply("Sigmoid", {columns(gates, 0, size)})})});
  }

  Value action(const Value& outputs) {
    if (picksAnAction(policy_.head)) {
      const Value scores =
          columns(outputs, policy_.head == Head::DuelingScores ? 1 : 0, std::ssize(policy_.spaces.actions));
      return apply("ArgMax", {scores}, {{"axis", 1}, {"keepdims", shape_.owners > 1 ? 1 : 0}});
    }
    std::vector<float> middles;
    std::vector<float> reaches;
    for (const Control& control : policy_.spaces.controls) {
      middles.push_back(static_cast<float>((control.high + control.low) / 2));
      reaches.push_back(static_cast<float>((control.high - control.low) / 2));
    }
    const Value means = columns(outputs, 0, shape_.actions);
    const Value unit =
        policy_.head == Head::Squashed ? apply("Tanh", {means}) : apply("Clip", {means, scalar(-1), scalar(1)});
    return limited(
        apply("Add", {apply("Mul", {unit, repeated(reaches, shape_.actions)}), repeated(middles, shape_.actions)}));
  }

  /// Another stage may have allowed the policy more than the exported one does.
  Value limited(const Value& controls) {
    std::vector<float> lows;
    std::vector<float> highs;
    for (const Control& control : limits_) {
      lows.push_back(static_cast<float>(control.low));
      highs.push_back(static_cast<float>(control.high));
    }
    return apply("Min",
                 {apply("Max", {controls, repeated(lows, shape_.actions)}), repeated(highs, shape_.actions)});
  }

  const Policy& policy_;
  const std::vector<Control>& limits_;
  TeamShape shape_;
};

/// What a robot must know to make a segment from its own scan. Empty for a segment that no scan makes.
Json describeBeams(const Segment& segment, const Stage& stage, const AgentGroup& group) {
  for (const int kind : group.kinds) {
    for (const ObservationBuilder::Input& input : stage.kinds[kind].observer.inputs()) {
      const auto* encoder = dynamic_cast<const ScanEncoder*>(input.encoder.get());
      if (encoder == nullptr || std::ranges::count(encoder->segments(), segment.name, &Segment::name) == 0)
        continue;
      const ScanEncoder::Settings& scan = encoder->settings();
      return {{"beams", scan.fan.beams()},
              {"angle_min", scan.fan.angle(0)},
              {"angle_increment", scan.fan.angle(1) - scan.fan.angle(0)},
              {"group", scan.group},
              {"reduce", segment.name == scan.name ? "mean" : "min"},
              {"offset", scan.offset},
              {"turns", scan.turns}};
    }
  }
  return Json::object();
}

Json describeSegment(const Segment& segment, const Stage& stage, const AgentGroup& group) {
  Json described{{"name", segment.name}, {"size", segment.size}, {"unit", segment.unit}};
  if (segment.reach > 0) described["range"] = segment.reach;
  described.update(describeBeams(segment, stage, group));
  return described;
}

std::map<std::string, std::string> metadataOf(const Policy& policy, const Stage& stage, const AgentGroup& group) {
  Json frame = Json::array();
  Json controls = Json::array();
  Json table = Json::array();
  for (const Segment& segment : policy.spaces.segments) frame.push_back(describeSegment(segment, stage, group));
  for (const Control& control : group.spaces.controls)
    controls.push_back(
        {{"name", control.name}, {"unit", control.unit}, {"low", control.low}, {"high", control.high}});
  for (const NamedAction& named : group.spaces.actions)
    table.push_back({{"name", named.name}, {"controls", named.controls}});
  return {{"format", "1"},
          {"frame", jsonText(frame)},
          {"controls", jsonText(controls)},
          {"action_table", jsonText(table)},
          {"stack_depth", std::to_string(policy.spaces.stack)},
          {"decision_period_s", fmt::format("{}", stage.task.step)},
          {"vehicles_per_row", std::to_string(vehiclesPerRow(policy))}};
}

}  // namespace

std::string exportOnnx(const Policy& policy, const Stage& stage, const AgentGroup& group) {
  return PolicyGraph(policy, group.spaces.controls).model("policy", metadataOf(policy, stage, group));
}

}  // namespace pilotage
