"""`crazy-eights demo`: the real bot, in a simulated Discord, in the browser."""
