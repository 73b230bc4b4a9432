#pragma once

#include "scenario/recipe.h"

namespace pilotage {

/// The document with the values that follow from its others, or from its purpose, written in: whether actions come
/// from a table, whether kinds are pooled, and where its drivers' files are.
Node settled(Node document, const Purpose& purpose);

/// Whether a policy would pick from a table of actions, if the algorithm had no say in it.
bool hasTableOfActions(const Node& document);

/// The one that the document names, or else its default.
std::string algorithmOf(const Node& document);

}  // namespace pilotage
