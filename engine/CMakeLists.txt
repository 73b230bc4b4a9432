# These layers need neither Qt nor LibTorch, and go into the Python package too.
set(common_headers <algorithm> <any> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <sstream> <string>
                   <thread> <unordered_map> <variant> <vector> <fmt/format.h>)
foreach(layer base config geometry formulas policy hyperparameters world parts drive scenario judge)
  pilotage_layer(${layer} ${CMAKE_CURRENT_SOURCE_DIR}/${layer})
  target_precompile_headers(pilotage_${layer} PRIVATE ${common_headers})
endforeach()
target_link_libraries(pilotage_base PUBLIC fmt::fmt Threads::Threads)
target_link_libraries(pilotage_config PUBLIC pilotage_base PRIVATE yaml-cpp::yaml-cpp $<$<BOOL:${ICONV}>:${ICONV}>)
target_link_libraries(pilotage_geometry PUBLIC pilotage_config PRIVATE box2d::box2d clipper::clipper)
target_link_libraries(pilotage_formulas PUBLIC pilotage_geometry PRIVATE muparser::muparser)
target_link_libraries(pilotage_policy PUBLIC pilotage_formulas PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_link_libraries(pilotage_hyperparameters PUBLIC pilotage_policy)
target_link_libraries(pilotage_world PUBLIC pilotage_policy)
target_link_libraries(pilotage_parts PUBLIC pilotage_world)
target_link_libraries(pilotage_drive PUBLIC pilotage_world)
target_link_libraries(pilotage_scenario PUBLIC pilotage_parts pilotage_drive pilotage_hyperparameters)
target_link_libraries(pilotage_judge PUBLIC pilotage_scenario)

# Each program links one form of policy/matmul.h.
add_library(pilotage_plain_matmul OBJECT matmul/plain.cpp)
target_link_libraries(pilotage_plain_matmul PRIVATE pilotage_policy)

# The shipped scenarios are built in, so the program needs no files beside it.
file(GLOB scenario_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenario_files})
foreach(file ${scenario_files})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND SHIPPED_SCENARIOS "      {\"${name}\", R\"scenario(${text})scenario\"},\n")
endforeach()
configure_file(config/shipped.cpp.in shipped.cpp @ONLY)
target_sources(pilotage_config PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp)

file(GLOB policy_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/policies/*.safetensors)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${policy_files})
foreach(file ${policy_files})
  cmake_path(GET file STEM name)
  # The hash makes the source differ when the file does, which the compiler's cache could not otherwise see.
  file(MD5 ${file} hash)
  string(APPEND EMBEDDED_POLICIES "PILOTAGE_EMBED(policy_${hash}, \"${file}\")\n")
  string(APPEND SHIPPED_POLICIES "      {\"${name}\", {policy_${hash}_begin, policy_${hash}_end}},\n")
endforeach()
configure_file(policy/shipped_policies.cpp.in shipped_policies.cpp @ONLY)
target_sources(pilotage_policy PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_policies.cpp)

if(NOT PILOTAGE_STUDIO)
  return()
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(dnnl REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
find_package(Torch 1.13 REQUIRED)

foreach(layer learn formats train compare)
  pilotage_layer(${layer} ${CMAKE_CURRENT_SOURCE_DIR}/${layer})
endforeach()
add_library(pilotage_onednn_matmul OBJECT matmul/onednn.cpp)
target_link_libraries(pilotage_onednn_matmul PRIVATE pilotage_policy DNNL::dnnl OpenMP::OpenMP_CXX)
target_link_libraries(pilotage_learn PUBLIC pilotage_hyperparameters PRIVATE torch pilotage_onednn_matmul)
target_link_libraries(pilotage_formats PUBLIC pilotage_scenario PRIVATE nlohmann_json::nlohmann_json Qt6::Gui
                      protozero::protozero)
target_link_libraries(pilotage_train PUBLIC pilotage_learn pilotage_judge pilotage_formats
                      PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(pilotage_compare PUBLIC pilotage_train PRIVATE nlohmann_json::nlohmann_json Qt6::Core)

foreach(layer formats train compare)
  target_include_directories(pilotage_${layer} SYSTEM PRIVATE ${BOOST_HEADERS})
  target_precompile_headers(pilotage_${layer} PRIVATE ${common_headers})
endforeach()
target_precompile_headers(pilotage_learn PRIVATE learn/torch/tensor.h)
file(GLOB without_torch CONFIGURE_DEPENDS learn/*.cpp)
set_source_files_properties(${without_torch} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
