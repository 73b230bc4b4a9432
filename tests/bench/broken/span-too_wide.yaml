# The bearing is in radians, and its span is far wider than any angle.
extend: ../untuned/first/hovercraft.yaml
vehicles: {craft: {sensors: {bearing: {span: -1e5..1e5}}}}
