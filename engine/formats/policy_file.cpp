#include "formats/policy_file.h"

#include <fmt/format.h>

#include "base/json.h"
#include "formats/safetensors.h"

namespace pilotage {

NLOHMANN_JSON_SERIALIZE_ENUM(Scaling,
                             {{Scaling::Linear, "linear"}, {Scaling::Nearness, "nearness"}, {Scaling::Log, "log"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Mirror, {{Mirror::Unknown, "unknown"},
                                      {Mirror::Same, "same"},
                                      {Mirror::Negated, "negated"},
                                      {Mirror::Reversed, "reversed"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Activation,
                             {{Activation::None, "none"}, {Activation::Relu, "relu"}, {Activation::Tanh, "tanh"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TeamControl, {{TeamControl::Shared, "shared"},
                                           {TeamControl::Each, "each"},
                                           {TeamControl::Joint, "joint"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Head, {{Head::Scores, "scores"},
                                    {Head::DuelingScores, "dueling_scores"},
                                    {Head::Squashed, "squashed"},
                                    {Head::Clipped, "clipped"},
                                    {Head::Logits, "logits"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Segment, name, size, unit, low, high, scaling, mirror, reach)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Control, name, unit, low, high, mirror)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NamedAction, name, controls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spaces, agents, stack, segments, controls, actions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LayerSpec, width, activation, normalised, joined)

namespace {

constexpr FileKind kPolicy{"policy", 1};
constexpr uintmax_t kMaxPolicyBytes = uintmax_t{2} << 30;

void persistNetwork(const NetworkSpec& network, std::span<float> parameters, const StateIo& io) {
  for (size_t owner = 0; owner * network.parameterCount() < parameters.size(); ++owner) {
    const auto own = parameters.subspan(owner * network.parameterCount());
    for (size_t index = 0; index < network.layers().size(); ++index) {
      const LayerLayout& layer = network.layers()[index];
      const StateIo part = io.scope(std::to_string(owner)).scope("layer", index);
      part.fixed("weight", own.subspan(layer.weights, layer.bias - layer.weights),
                 {layer.inputs + layer.joined, layer.width});
      part.fixed("bias", own.subspan(layer.bias, layer.width));
      if (layer.normalised) part.fixed("norm", own.subspan(layer.gain, 2 * size_t(layer.width)), {2, layer.width});
    }
  }
}

void persistParameters(Policy& policy, const StateIo& io) {
  persistNetwork(policy.network, policy.parameters, io.scope("network"));
  if (policy.cell) persistNetwork(*policy.cell, policy.cellParameters, io.scope("cell"));
  if (policy.critic) persistNetwork(policy.critic->network, policy.critic->parameters, io.scope("critic"));
}

std::vector<LayerSpec> layersOf(const NetworkSpec& network) {
  return {network.layers().begin(), network.layers().end()};
}

/// Also makes room for its parameters, unless there would be more than the file can hold.
NetworkSpec readNetwork(const std::vector<LayerSpec>& layers, const TeamShape& shape, size_t fileBytes,
                        std::vector<float>& parameters) {
  const auto faulty = [](const LayerSpec& layer) { return layer.width < 1 || layer.joined < 0; };
  if (layers.empty() || shape.inputs < 1 || std::ranges::any_of(layers, faulty))
    throw InputError("it describes no network");
  NetworkSpec network(shape.inputs, layers);
  if (network.parameterCount() > fileBytes / sizeof(float) / shape.owners)
    throw InputError("its network is larger than the file");
  parameters.resize(shape.owners * network.parameterCount());
  return network;
}

bool consistent(const Policy& policy) {
  const bool scores = picksAnAction(policy.head);
  const int choices = static_cast<int>(policy.spaces.actions.size()) + (policy.head == Head::DuelingScores ? 1 : 0);
  const int memory = policy.network.joined();
  const int joinsCritic = policy.critic ? policy.critic->network.joined() : 0;
  if (policy.critic && (policy.critic->network.outputs() != 1 ||
                        (joinsCritic != memory && (memory > 0 || joinsCritic != policy.shape().actions))))
    return false;
  return policy.spaces.discrete() == scores && !policy.spaces.controls.empty() &&
         (scores ? policy.network.outputs() == choices : policy.network.outputs() >= policy.shape().actions) &&
         (policy.cell ? policy.cell->joined() == memory && policy.cell->outputs() == 2 * memory : memory == 0);
}

Policy readPolicy(Archive& archive) {
  const auto description = nlohmann::json::parse(archive.text("policy"));
  Policy policy{description.at("spaces"), description.at("team"), description.at("head")};
  if (policy.spaces.agents < 1) throw InputError("it drives no vehicle");
  const size_t fileBytes = archive.buffers[0].size();
  policy.network = readNetwork(description.at("layers"), policy.shape(), fileBytes, policy.parameters);
  if (description.contains("cell"))
    policy.cell = readNetwork(description["cell"], policy.shape(), fileBytes, policy.cellParameters);
  if (description.contains("critic")) {
    const nlohmann::json& critic = description["critic"];
    TeamShape shape = policy.shape();
    shape.inputs = critic.at("inputs");
    shape.owners *= std::clamp(critic.at("members").get<int>(), 1, 2);
    policy.critic.emplace().unit = critic.at("unit");
    policy.critic->network = readNetwork(critic.at("layers"), shape, fileBytes, policy.critic->parameters);
  }
  if (!consistent(policy)) throw InputError("its network does not match its actions");
  persistParameters(policy, StateIo(archive, StateIo::Direction::Load));
  return policy;
}

}  // namespace

std::string spacesText(const Spaces& spaces) {
  return jsonText(nlohmann::json(spaces));
}

Spaces parseSpaces(const std::string& text) {
  return nlohmann::json::parse(text);
}

PolicyFile PolicyFile::read(const fs::path& path) {
  return parse(readFile(path, kMaxPolicyBytes), path.string());
}

PolicyFile PolicyFile::parse(std::string bytes, const std::string& name) {
  Archive archive = parseSafetensors(std::move(bytes), name, kPolicy);
  try {
    return {std::make_shared<const Policy>(readPolicy(archive)), archive.text("scenario"),
            std::stoll(archive.text("steps"))};
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} is not a usable policy: {}", name, error.what()));
  }
}

void PolicyFile::write(const fs::path& path) const {
  Policy copy = *policy;
  nlohmann::json description{
      {"spaces", copy.spaces}, {"team", copy.team}, {"head", copy.head}, {"layers", layersOf(copy.network)}};
  if (copy.cell) description["cell"] = layersOf(*copy.cell);
  if (const std::optional<Critic>& critic = copy.critic) {
    description["critic"] = {
        {"inputs", critic->network.inputs()},
        {"layers", layersOf(critic->network)},
        {"unit", critic->unit},
        {"members", critic->parameters.size() / critic->network.parameterCount() / copy.shape().owners}};
  }
  Archive archive;
  archive.texts = {{"policy", jsonText(description)}, {"scenario", scenario}, {"steps", std::to_string(steps)}};
  persistParameters(copy, StateIo(archive, StateIo::Direction::Save));
  writeSafetensors(path, archive, kPolicy);
}

}  // namespace pilotage
