"""Running rules and kernels, compiled or as plain Python."""
