"""What cards can do. Each effect is one subclass of `EffectKind`, in a module of `kinds`."""
