"""For contributors, and not installed: benchmarks, training, and the catalogue updater."""
