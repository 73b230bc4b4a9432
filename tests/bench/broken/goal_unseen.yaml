# The goal may lie anywhere, and nothing tells the hovercraft where.
extend: ../untuned/first/hovercraft.yaml
vehicles: {craft: {sensors: {bearing: none, distance: none}}}
