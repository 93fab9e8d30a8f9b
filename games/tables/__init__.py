"""Tables: setting one up, playing at it, and what each viewer is told."""
