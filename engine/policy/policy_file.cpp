#include "policy/policy_file.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include "base/json.h"
#include "config/run_scenario.h"
#include "policy/safetensors.h"
#include "policy/shipped_policies.h"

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

// Written out, since older files have no `reach`, and the library's macro for defaults is newer than Ubuntu 22.04.
inline void to_json(nlohmann::json& json, const Segment& part) {  // NOLINT(readability-identifier-naming)
  json = {{"name", part.name}, {"size", part.size},       {"unit", part.unit},     {"low", part.low},
          {"high", part.high}, {"scaling", part.scaling}, {"mirror", part.mirror}, {"reach", part.reach}};
}

inline void from_json(const nlohmann::json& json, Segment& part) {  // NOLINT(readability-identifier-naming)
  part = {json.at("name"), json.at("size"),    json.at("unit"),   json.at("low"),
          json.at("high"), json.at("scaling"), json.at("mirror"), json.value("reach", 0.0)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Control, name, unit, low, high, mirror)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NamedAction, name, controls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spaces, agents, stack, segments, controls, actions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LayerSpec, width, activation, normalised, joined)

namespace {

// Format 2 holds more than one policy. A file with one is still written as format 1.
constexpr FileKind kPolicy{"policy", 2};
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

/// The first policy's entries have plain names, and the others' are numbered.
std::string entryOf(size_t index) {
  return index == 0 ? "policy" : "policy." + std::to_string(index);
}

void persistParameters(Policy& policy, size_t index, const StateIo& file) {
  const StateIo io = index == 0 ? file : file.scope(entryOf(index));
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

Policy readPolicy(Archive& archive, size_t index) {
  const auto description = nlohmann::json::parse(archive.text(entryOf(index)));
  Policy policy{description.at("spaces"), description.at("team"), description.at("head")};
  policy.rewardUnit = description.value("reward_unit", 1.0);
  if (!(policy.rewardUnit > 0)) throw InputError("its unit of reward is not positive");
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
  persistParameters(policy, index, StateIo(archive, StateIo::Direction::Load));
  return policy;
}

nlohmann::json descriptionOf(const Policy& policy) {
  nlohmann::json description{{"spaces", policy.spaces},
                             {"team", policy.team},
                             {"head", policy.head},
                             {"layers", layersOf(policy.network)},
                             {"reward_unit", policy.rewardUnit}};
  if (policy.cell) description["cell"] = layersOf(*policy.cell);
  if (const std::optional<Critic>& critic = policy.critic) {
    description["critic"] = {
        {"inputs", critic->network.inputs()},
        {"layers", layersOf(critic->network)},
        {"unit", critic->unit},
        {"members", critic->parameters.size() / critic->network.parameterCount() / policy.shape().owners}};
  }
  return description;
}

}  // namespace

std::string spacesText(const std::vector<Spaces>& spaces) {
  return jsonText(nlohmann::json(spaces));
}

std::vector<Spaces> parseSpaces(const std::string& text) {
  return nlohmann::json::parse(text);
}

PolicyFile PolicyFile::find(const std::string& name) {
  const RunScenario run(name);
  if (run.exists()) {
    readVersioned(run.statusFile(), RunScenario::kRunFormat, [](const Json& /*status*/) { return 0; });
    run.refuseHandEdit();
    return read(run.bestPolicy());
  }
  if (shippedPolicies().contains(name)) return parse(std::string(shippedPolicies().at(name)), name);
  if (fs::is_directory(name)) throw InputError(name + " holds no run: it lacks scenario.yaml or status.json");
  if (fs::exists(name)) return read(name);
  std::string shipped;
  for (const auto& entry : shippedPolicies()) shipped += (shipped.empty() ? "" : ", ") + entry.first;
  throw UnknownPolicy(
      fmt::format("there is no run folder or policy file '{}', and the shipped policies are {}", name, shipped));
}

PolicyFile PolicyFile::read(const fs::path& path) {
  return parse(readFile(path, kMaxPolicyBytes), path.string());
}

PolicyFile PolicyFile::parse(std::string bytes, const std::string& name) {
  Archive archive = parseSafetensors(std::move(bytes), name, kPolicy);
  try {
    Policies policies;
    while (policies.empty() || archive.texts.contains(entryOf(policies.size())))
      policies.push_back(std::make_shared<const Policy>(readPolicy(archive, policies.size())));
    return {std::move(policies), archive.text("scenario"), std::stoll(archive.text("steps"))};
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} is not a usable policy: {}", name, error.what()));
  }
}

void PolicyFile::write(const fs::path& path) const {
  Archive archive;
  archive.texts = {{"scenario", scenario}, {"steps", std::to_string(steps)}};
  std::deque<Policy> copies;  // which the archive points into
  for (size_t index = 0; index < policies.size(); ++index) {
    archive.texts[entryOf(index)] = jsonText(descriptionOf(*policies[index]));
    persistParameters(copies.emplace_back(*policies[index]), index, StateIo(archive, StateIo::Direction::Save));
  }
  writeSafetensors(path, archive, {kPolicy.name, policies.size() > 1 ? kPolicy.version : 1});
}

}  // namespace pilotage
