#include "config/document.h"
#include "config/yaml.h"
#include "scenario/recipe.h"

/// Any text is refused, or compiles to a recipe whose resolved text compiles too.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace pilotage;
  std::string resolved;
  try {
    const Source source{"fuzz.yaml", {data, size}};
    const Node own = parseYaml(source);
    if (own.find("extend") != nullptr) return -1;  // which would read whatever file it names
    resolved = Recipe::compile(layOn(Node::map({}), own, source.name)).resolvedText();
  } catch (const InputError&) {
    return 0;
  }
  Recipe::compile(parseDocument({"resolved.yaml", resolved}));
  return 0;
}
