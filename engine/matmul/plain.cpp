#include <algorithm>

#include "policy/matmul.h"

namespace pilotage {

void multiply(const Product& product, const float* a, const float* b, const float* bias, float* c) {
  const size_t rows = product.rows;
  const size_t depth = product.depth;
  const size_t columns = product.columns;
  const size_t strideOfB = product.transposeB ? depth : 1;
  for (size_t row = 0; row < rows; ++row, c += columns) {
    for (size_t column = 0; column < columns; ++column) c[column] = bias != nullptr ? bias[column] : 0;
    for (size_t i = 0; i < depth; ++i) {
      const float factor = a[product.transposeA ? i * rows + row : row * depth + i];
      if (factor == 0) continue;  // as half of what follows a ReLU is
      const float* rowOfB = b + (product.transposeB ? i : i * columns);
      for (size_t column = 0; column < columns; ++column) c[column] += factor * rowOfB[column * strideOfB];
    }
    for (size_t column = 0; product.relu && column < columns; ++column) c[column] = std::max(c[column], 0.0F);
  }
}

}  // namespace pilotage
